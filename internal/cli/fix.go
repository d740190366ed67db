package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cli/safefile"
	"github.com/willrun/willrun/internal/diag"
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
			job, err := flags.open(cmd, args, streams)
			if err != nil {
				return err
			}
			return run.all(job)
		},
	}
	flags.bind(cmd)
	cmd.Flags().BoolVarP(&run.write, "write", "w", false, "replace the files; for standard input, print the repaired text")
	return cmd
}

type fixRun struct {
	streams Streams
	write   bool
}

func (r *fixRun) all(job *job) error {
	files, err := fix.Files(job.inputs, func(object *manifest.Object) []diag.Finding {
		result, _ := job.judge(object)
		return result.Findings
	})
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return errors.New("no object to fix: the input holds no manifest")
	}
	var fixed, remaining int
	var failures []error
	for _, file := range files {
		r.tell(file.Name, file.Fixed, "fix")
		r.tell(file.Name, file.Left, "fix by hand, since the repair would change other values or add an error")
		fixed, remaining = fixed+len(file.Fixed), remaining+file.Errors
		err := r.deliver(file)
		failures = append(failures, err)
		if errors.Is(err, safefile.ErrInterrupted) {
			break
		}
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	summary := "nothing to repair"
	if fixed > 0 && r.write {
		summary = diag.Count(fixed, "repair") + " made"
	} else if fixed > 0 {
		summary = diag.Count(fixed, "repair") + " to make: add --write"
	}
	if remaining > 0 {
		summary += "; willrun check explains the " + diag.Count(remaining, "error") + " left"
	}
	fmt.Fprintln(r.streams.Err, summary)
	return nil
}

func (r *fixRun) tell(file string, findings []diag.Finding, what string) {
	for _, finding := range findings {
		fmt.Fprintf(r.streams.Err, "%s: %s:%d: %s\n", what, diag.Printable(file), finding.Span.Line, finding.Summary())
	}
}

func (r *fixRun) deliver(file *fix.File) error {
	if r.write && file.Name == manifest.Stdin {
		return file.Print(r.streams.Out)
	}
	if len(file.Fixed) == 0 {
		return nil
	}
	if _, err := io.WriteString(r.streams.Out, file.Diff()); err != nil || !r.write {
		return err
	}
	before, after, err := file.Contents()
	if err != nil {
		return err
	}
	return safefile.Edit(file.Name, before, after)
}
