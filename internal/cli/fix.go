package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cli/safefile"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/fix"
)

func newFix(streams Streams) *cobra.Command {
	var flags inputFlags
	run := fixRun{streams: streams}
	cmd := &cobra.Command{
		Use:   "fix [PATH|-]...",
		Short: "Make the repairs that have one right answer",
		Long: `Fix prints, as a diff, the repairs that have one right answer: quotes around a value that must be a string,
16G for 16GB, a GPU limit for a GPU request. Comments, order, line ends and encoding stay as they are.
What takes a judgement is left for "willrun check" to tell.`,
		Example: `  willrun fix train.yaml
  willrun fix manifests/ --write`,
		RunE: func(cmd *cobra.Command, args []string) error {
			session, err := flags.open(cmd, args, streams)
			if err != nil {
				return err
			}
			return run.all(session)
		},
	}
	flags.bind(cmd)
	cmd.Flags().BoolVarP(&run.write, "write", "w", false, "replace the files; for standard input, print the repaired text")
	return cmd
}

type fixRun struct {
	streams Streams
	write   bool
	// hidesValues is set once a diff has been printed that patch cannot apply.
	hidesValues bool
}

func (r *fixRun) all(session *session) error {
	files, err := fix.Files(session.inputs, func(object *manifest.Object) []diag.Finding {
		if !session.includes(object) {
			return nil
		}
		result := session.engine().CheckSource(object, engine.Request{Operation: engine.Apply})
		return result.Findings
	})
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return errors.New("no object to fix: the input holds no manifest")
	}
	var fixed, skipped, remaining int
	var failures []error
	for _, file := range files {
		r.list(file)
		fixed += len(file.Fixed)
		skipped += len(file.Skipped)
		remaining += file.Errors
		err := r.deliver(file)
		failures = append(failures, err)
		if errors.Is(err, safefile.ErrInterrupted) {
			break
		}
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	if r.hidesValues && !r.write {
		fmt.Fprintln(r.streams.Err, "patch cannot apply the diff: it hides values that may be secret, or escapes characters")
	}
	fmt.Fprintln(r.streams.Err, r.summary(fixed, skipped, remaining))
	return nil
}

func (r *fixRun) summary(fixed, skipped, remaining int) string {
	var parts []string
	switch {
	case fixed > 0 && r.write:
		parts = append(parts, diag.Count(fixed, "repair")+" made")
	case fixed > 0:
		parts = append(parts, diag.Count(fixed, "repair")+" to make: add --write")
	case skipped == 0:
		parts = append(parts, "nothing to repair")
	}
	if skipped > 0 {
		parts = append(parts, diag.Count(skipped, "repair")+" to make by hand")
	}
	if remaining > 0 {
		parts = append(parts, "willrun check explains the "+diag.Count(remaining, "error")+" left")
	}
	return strings.Join(parts, "; ")
}

func (r *fixRun) list(file *fix.File) {
	var lines strings.Builder
	add := func(label string, finding *diag.Finding) {
		fmt.Fprintf(&lines, "%s: %s:%d: %s\n", label, diag.Printable(file.Name), finding.Span.Line, finding.Summary())
	}
	for i := range file.Fixed {
		add("fix", &file.Fixed[i])
	}
	for _, left := range file.Skipped {
		add("fix by hand, since "+left.Reason.Error(), &left.Finding)
	}
	fmt.Fprint(r.streams.Err, lines.String())
}

func (r *fixRun) deliver(file *fix.File) error {
	if r.write && file.Name == manifest.Stdin {
		return file.Print(r.streams.Out)
	}
	if len(file.Fixed) == 0 {
		return nil
	}
	diff, hides := file.Diff()
	r.hidesValues = r.hidesValues || hides
	if _, err := io.WriteString(r.streams.Out, diff); err != nil || !r.write {
		return err
	}
	before, after, err := file.Contents()
	if err != nil {
		return err
	}
	return safefile.Edit(file.Name, before, after)
}
