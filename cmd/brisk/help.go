package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// addHelp sets up "brisk help", --help and "brisk completion".
func addHelp(root *cobra.Command, c *console) {
	root.PersistentFlags().BoolP("help", "h", false, "print this help")
	root.Flags().Bool("version", false, "print the version")
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		if cmd == root {
			c.printf("%s\n", overview(root))
			return
		}
		c.printf("Usage: %s %s\n\n%s\n", cmd.Parent().CommandPath(), cmd.Use, cmd.Long)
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

	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Use, completion.Short = "completion bash|zsh|fish|powershell", "print a script that completes commands and flags in a shell"
	completion.Args = cobra.ArbitraryArgs // cobra's would succeed with an unknown shell
	completion.RunE = func(*cobra.Command, []string) error { return usagef("name one shell: bash, zsh, fish or powershell") }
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
