package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/seabattle-arena/seabattle/referee/wire"
)

// withJSON gives a command the --json flag that report obeys.
func withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("json", false, "print the result as JSON")
	return cmd
}

func wantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json")
	return wanted
}

// report prints a command's result: value under --json, and otherwise what
// describe writes.
func report(cmd *cobra.Command, value any, describe func(w io.Writer)) error {
	if wantsJSON(cmd) {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	var text bytes.Buffer
	describe(&text)
	_, err := io.WriteString(cmd.OutOrStdout(), printable(text.String()))
	return err
}

// reportMessage is report for a result that is a message of the protocol.
func reportMessage(cmd *cobra.Command, message proto.Message, describe func(w io.Writer)) error {
	text, err := wire.JSON(message)
	if err != nil {
		return err
	}
	return report(cmd, json.RawMessage(text), describe)
}

// printTable aligns rows under a header.
func printTable(w io.Writer, header []any, rows [][]any) {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	oneLine := strings.NewReplacer("\t", " ", "\n", " ")
	for _, row := range append([][]any{header}, rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = oneLine.Replace(fmt.Sprint(cell))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	table.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
}

// printable keeps other people's text from commanding the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case unicode.IsControl(r) && r != '\n' && r != '\t':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
