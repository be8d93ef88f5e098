package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// withDoubleDashes respells flags as cobra reads them, so that one dash or two work for any flag, as
// they do for the go command. Cobra would take -only for -o with the value "nly".
func withDoubleDashes(root *cobra.Command, args []string) []string {
	respelled := append([]string{}, args...) // never nil, for which cobra reads os.Args
	cmd, end := root, len(args)
	if end > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		end-- // the last word is still being typed
	}
	for i := 0; i < end && args[i] != "--" && !cmd.DisableFlagParsing; i++ {
		text, isFlag := strings.CutPrefix(args[i], "-")
		text = strings.TrimPrefix(text, "-")
		if !isFlag || text == "" {
			if cmd == root {
				cmd, _, _ = root.Find(args[i : i+1])
			}
			continue
		}
		name, _, hasValue := strings.Cut(text, "=")
		flag := cmd.Flags().Lookup(name)
		respelled[i] = "--" + text
		if len(name) == 1 {
			flag = cmd.Flags().ShorthandLookup(name)
			respelled[i] = "-" + text
		} else if flag == nil && strings.HasPrefix(args[i], "-I") { // as in protoc's -Iprotos
			respelled[i] = args[i]
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue {
			i++ // its value, which may start with a dash
		}
	}
	return respelled
}
