package rules_test

import (
	"strings"
	"testing"

	"github.com/seabattle-arena/seabattle/referee/rules"
)

var alphabets = []string{rules.Latin, rules.Russian, rules.RussianYo, "РЕСПУБЛИКА", "СНЕГУРОЧКА"}

func widest(columns string) *rules.Ruleset {
	return &rules.Ruleset{Width: min(len([]rune(columns)), rules.MaxSide), Height: rules.MaxSide, Columns: columns}
}

func TestEveryLabelReadsBack(t *testing.T) {
	for _, columns := range alphabets {
		r := widest(columns)
		for i := range r.Width * r.Height {
			cell := rules.Cell{Row: i / r.Width, Col: i % r.Width}
			label := []rune(r.Label(cell))
			for _, between := range []string{"", " ", "-"} {
				written := string(label[0]) + between + string(label[1:])
				for _, text := range []string{written, " " + strings.ToLower(written) + "\n"} {
					if got, err := r.ParseLabel(text); got != cell || err != nil {
						t.Fatalf("%q: got %v %v, want %v", text, got, err, cell)
					}
				}
			}
		}
	}
}

func TestABadLabelNamesTheCause(t *testing.T) {
	for _, c := range []struct{ columns, label, says string }{
		{rules.Latin, "В5", "has a Cyrillic letter, but the columns have Latin ones: ABCDEFGHIJ"},
		{rules.Russian, "B5", "has a Latin letter, but the columns have Cyrillic ones: АБВГДЕЖЗИК"},
		{rules.Russian, "Й1", "the columns are АБВГДЕЖЗИК"},
		{rules.Latin, "K1", "the columns are ABCDEFGHIJ"},
		{rules.Latin, "ı1", "the columns are ABCDEFGHIJ"},
		{rules.Latin, "A0", "the rows are 1 to 10"},
		{rules.Latin, "A18446744073709551617", "the rows are 1 to 10"},
		{rules.Latin, "A--1", "as in A1"},
		{"СНЕГУРОЧКА", "5С", "as in С1"},
	} {
		r := &rules.Ruleset{Width: 10, Height: 10, Columns: c.columns}
		if cell, err := r.ParseLabel(c.label); cell != rules.Nowhere() || err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%q: got %v %v, want an error saying %q", c.label, cell, err, c.says)
		}
	}
}

func FuzzParseLabel(f *testing.F) {
	for i, label := range []string{"b 5", "Б-5", "ё26", "а010", "\x1b[2J"} {
		f.Add(label, uint8(i))
	}
	f.Fuzz(func(t *testing.T, label string, alphabet uint8) {
		r := widest(alphabets[int(alphabet)%len(alphabets)])
		cell, err := r.ParseLabel(label)
		if err != nil {
			if len(err.Error()) > 400 || strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("the message is not one short line: %q", err)
			}
			return
		}
		bare := strings.NewReplacer(" ", "", "-", "", "0", "").Replace
		if !r.Contains(cell) || !strings.EqualFold(bare(strings.TrimSpace(label)), bare(r.Label(cell))) {
			t.Errorf("%q is read as %s", label, r.Label(cell))
		}
	})
}
