package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func completionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish",
		Short: "print a script that completes commands and flags in a shell",
		Long: `Prints a script that makes the shell complete brisk's commands and flags.
Put the line for your shell in its start-up file. Bash needs the package
bash-completion.

Examples:
  eval "$(brisk completion bash)"    # ~/.bashrc
  eval "$(brisk completion zsh)"     # ~/.zshrc, after compinit
  brisk completion fish | source     # ~/.config/fish/config.fish`,
		ValidArgs: []string{"bash", "zsh", "fish"},
		RunE: func(cmd *cobra.Command, args []string) error {
			const withDescriptions = true
			switch strings.Join(args, " ") {
			case "bash":
				return cmd.Root().GenBashCompletionV2(c, withDescriptions)
			case "zsh":
				return cmd.Root().GenZshCompletion(c)
			case "fish":
				return cmd.Root().GenFishCompletion(c, withDescriptions)
			}
			return usagef("name one shell: %s", strings.Join(cmd.ValidArgs, ", "))
		},
	}
}
