package cli

import "github.com/spf13/cobra"

func contestCommands() []*cobra.Command { return nil }
