package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seabattle-arena/seabattle/referee/internal/hosting/machine"
)

func fetchKitsCommand() *cobra.Command {
	var cache string
	cmd := &cobra.Command{
		Use:   "fetch-kits",
		Short: "Fetch what uploads in Go and JavaScript need, since builds have no network",
		Long: `Fetch what uploads in Go and JavaScript need, since builds have no network.

Run it on each machine that builds uploads, as the user that does, and again
after upgrading seabattle or Go. A language that is not installed is skipped.`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cache == "" {
				return errors.New("name the folder to fill, with --kits")
			}
			result := struct {
				Folder  string   `json:"folder"`
				Fetched []string `json:"fetched"`
			}{cache, []string{}}
			var failures error
			for _, language := range machine.FetchedLanguages() {
				fmt.Fprintf(cmd.ErrOrStderr(), "fetching the %s kit's dependencies\n", language)
				switch err := machine.FetchKit(cmd.Context(), cache, language, cmd.ErrOrStderr()); {
				case err == nil:
					result.Fetched = append(result.Fetched, language)
				case errors.Is(err, exec.ErrNotFound):
					fmt.Fprintf(cmd.ErrOrStderr(), "skipped: %v\n", err)
				default:
					failures = errors.Join(failures, fmt.Errorf("fetching the %s kit: %w", language, err))
				}
			}
			if failures != nil {
				return failures
			}
			return report(cmd, result, func(w io.Writer) {
				fmt.Fprintf(w, "kits ready in %s: %s\n", cache, cmp.Or(strings.Join(result.Fetched, ", "), "none"))
			})
		},
	}
	cmd.Flags().StringVar(&cache, "kits", machine.DefaultKits(), "the folder to fill")
	return withJSON(cmd)
}
