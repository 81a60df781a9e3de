package main

import (
	"io"

	"github.com/spf13/cobra"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/param"
)

func exportCommand() *cobra.Command {
	lang := param.Param{Key: "lang", Kind: param.Choice, Choices: []string{"js", "python"}}
	var typed string
	cmd := &cobra.Command{
		Use:     "export FILE --lang js|python",
		Short:   "Print a saved model as a standalone program",
		Example: "  engram export mouse.json --lang python > mouse.py",
		Args:    oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			if typed == "" {
				return input.KeyErrorf("lang", "is missing; give --lang js or --lang python")
			}
			name, err := param.Canonical(lang, typed)
			if err != nil {
				return err
			}
			result, err := readResult(args[0])
			if err != nil {
				return err
			}
			program, err := engine.Export(result, name)
			if err != nil {
				return inFile(args[0], err)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), program)
			return err
		},
	}
	cmd.Flags().StringVar(&typed, "lang", "", "Write the program in `LANGUAGE`: js or python.")
	return cmd
}
