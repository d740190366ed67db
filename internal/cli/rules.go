package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/rules"
)

func newRules(streams Streams) *cobra.Command {
	return &cobra.Command{
		Use: "rules [NAME]", Short: "List the rules, or explain one", Args: cobra.MaximumNArgs(1),
		Example:           "  willrun rules\n  willrun rules no-node-large-enough",
		ValidArgsFunction: completeRules,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listRules(streams.Out)
			}
			rule, err := findRule(args[0])
			if err == nil {
				explainRule(streams.Out, rule)
			}
			return err
		},
	}
}

func completeRules(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return engine.RuleNames(), cobra.ShellCompDirectiveNoFileComp
}

func findRule(name string) (*rules.Rule, error) {
	if rule := engine.Rule(name); rule != nil {
		return rule, nil
	}
	if near, ok := diag.Nearest(name, engine.RuleNames()); ok {
		return nil, fmt.Errorf("there is no rule %q: did you mean %q?", name, near)
	}
	return nil, fmt.Errorf("there is no rule %q: willrun rules lists them", name)
}

func listRules(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, group := range engine.Groups() {
		fmt.Fprintf(table, "%s\n", group.Title)
		for _, rule := range group.Rules {
			summary, _, _ := strings.Cut(rule.Doc, ". ")
			fmt.Fprintf(table, "  %s\t%s\t%s\n", rule.Name, rule.Severity, strings.TrimSuffix(summary, "."))
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, "willrun rules NAME explains one.")
	return table.Flush()
}

func explainRule(out io.Writer, rule *rules.Rule) {
	fmt.Fprintf(out, "%s (%s)\n\n%s\n", rule.Name, rule.Effect(), rule.Doc)
	fmt.Fprintf(out, "\nExample:\n\n    %s\n", strings.ReplaceAll(strings.TrimRight(rule.Example, "\n"), "\n", "\n    "))
}
