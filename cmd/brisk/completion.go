package main

import (
	"flag"
	"fmt"
	"strings"
)

// It lists the commands, so it can't be part of their initializer.
func init() { commands = append(commands, completionCommand, versionCommand) }

var completionCommand = command{
	name:      "completion",
	arguments: "bash|zsh|fish",
	summary:   "print a script that completes commands and flags in a shell",
	help: `Prints a script that makes the shell complete brisk's commands and flags.
Put the line for your shell in its start-up file.

Examples:
  eval "$(brisk completion bash)"    # ~/.bashrc
  eval "$(brisk completion zsh)"     # ~/.zshrc, after compinit
  brisk completion fish | source     # ~/.config/fish/config.fish`,
	define: func(*flag.FlagSet) action {
		return func(c *console, arguments []string) int {
			script, ok := completionScripts[strings.Join(arguments, " ")]
			if !ok {
				c.errorf("name one shell: %s", strings.ReplaceAll(shells, " ", ", "))
				return exitUsage
			}
			c.printf("%s", script())
			return exitOK
		}
	},
}

const shells = "bash zsh fish"

var completionScripts = map[string]func() string{"bash": bashScript, "zsh": zshScript, "fish": fishScript}

func commandNames() string {
	var names []string
	for _, cmd := range commands {
		names = append(names, cmd.name)
	}
	return strings.Join(names, " ")
}

// eachFlag gives each of the command's flags as it is usually typed.
func eachFlag(cmd command, visit func(spelling string, f *flag.Flag)) {
	flags := newFlagSet(cmd.name)
	cmd.define(flags)
	flags.VisitAll(func(f *flag.Flag) { visit(flagSpelling(f.Name), f) })
}

// flagCases returns the arms of a shell's case statement, each with a command's flags in format.
func flagCases(format string) string {
	var cases strings.Builder
	for _, cmd := range commands {
		words := "--help"
		eachFlag(cmd, func(spelling string, _ *flag.Flag) { words += " " + spelling })
		fmt.Fprintf(&cases, "\t%s:-*) "+format+" ;;\n", cmd.name, words)
	}
	return cases.String()
}

func bashScript() string {
	return fmt.Sprintf(`_brisk() {
	local word=${COMP_WORDS[COMP_CWORD]} command= words=
	((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
	case $command:$word in
%s	:-*) words="--help --version" ;;
	:*) words="help %s" ;;
	help:*) words="%[2]s" ;;
	completion:*) words="%s" ;;
	esac
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _brisk brisk
`, flagCases(`words="%s"`), commandNames(), shells)
}

func zshScript() string {
	return fmt.Sprintf(`_brisk() {
	local command=
	((CURRENT == 2)) || command=$words[2]
	case $command:$words[CURRENT] in
%s	:-*) compadd -- --help --version ;;
	:*) compadd help %s ;;
	help:*) compadd %[2]s ;;
	completion:*) compadd %s ;;
	*) _files ;;
	esac
}
compdef _brisk brisk
`, flagCases("compadd -- %s"), commandNames(), shells)
}

func fishScript() string {
	var script strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	line := func(condition, what, description string) {
		fmt.Fprintf(&script, "complete -c brisk -n '%s' %s -d '%s'\n", condition, what, quote(description))
	}
	line("__fish_use_subcommand", "-f -a help", "describe a command")
	line("__fish_use_subcommand", "-l version", "print the version")
	line("true", "-l help", "print help")
	line("__fish_seen_subcommand_from completion", "-f -a '"+shells+"'", "shell")
	for _, cmd := range commands {
		line("__fish_use_subcommand; or __fish_seen_subcommand_from help", "-f -a "+cmd.name, cmd.summary)
		eachFlag(cmd, func(spelling string, f *flag.Flag) {
			option := "-s " + f.Name
			if strings.HasPrefix(spelling, "--") {
				option = "-l " + f.Name
			}
			_, usage := flag.UnquoteUsage(f)
			line("__fish_seen_subcommand_from "+cmd.name, option, usage)
		})
	}
	return script.String()
}
