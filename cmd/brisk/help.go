package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// addHelp sets up "brisk help" and --help.
func addHelp(root *cobra.Command, c *console) {
	root.PersistentFlags().BoolP("help", "h", false, "print this help")
	root.Flags().Bool("version", false, "print the version")
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		if cmd == root {
			c.printf("%s\n", overview(root))
			return
		}
		c.printf("Usage: brisk %s\n\n%s\n", cmd.Use, cmd.Long)
		if flags := cmd.LocalNonPersistentFlags(); flags.HasFlags() {
			c.printf("\nFlags:\n%s", flags.FlagUsagesWrapped(100))
		}
	})

	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Use, help.Short, help.Long = "help [COMMAND]", "describe a command", "Describes COMMAND, or lists the commands."
	help.Args = func(_ *cobra.Command, args []string) error { // cobra's help would succeed
		if topic, _, _ := root.Find(args); topic == root && len(args) > 0 {
			return usagef("unknown command %q", args[0])
		}
		return nil
	}
}

func overview(root *cobra.Command) string {
	text := "Usage: " + root.Use + "\n\nCommands:\n"
	for _, cmd := range root.Commands() {
		if cmd.IsAvailableCommand() {
			text += fmt.Sprintf("  %-12s%s\n", cmd.Name(), cmd.Short)
		}
	}
	return text + "\nRun \"brisk help COMMAND\" for more."
}
