package cli

import "github.com/spf13/cobra"

func uploadCommands() []*cobra.Command { return nil }
