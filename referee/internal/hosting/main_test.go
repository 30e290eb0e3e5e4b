package hosting_test

import (
	"log"
	"os"
	"testing"
)

// TestMain gives the servers and workers that the tests kill a place for what they leave behind.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "hosting")
	if err == nil {
		defer os.RemoveAll(dir)
		err = os.Setenv("TMPDIR", dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
}
