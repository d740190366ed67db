package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/cli/report"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/fix"
)

type checkFlags struct {
	inputFlags
	output string
	failOn []string
	quiet  bool
	dryRun bool
	each   bool
}

func newCheck(streams Streams) *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH|-]...",
		Short: "Say whether each object is valid, and whether each workload would run",
		Long: `Check reads manifests as kubectl does, and gives each object a verdict:

  invalid  it, or its pods, would be refused
  never    it would not start even if every other workload finished
  waits    it would start once others finish, a pool grows or a node returns
  runs     it would be admitted and placed now
  valid    no error, and no placement judged: no cluster, or not a workload
  unknown  something that willrun does not model decides

Workloads are judged in order, as kubectl apply submits them: each takes room and quota from those after it.
For one that does not start now, check says when it will, and what would start instead.

PATH is a YAML or JSON file, a folder, or - for standard input. Nothing is changed in any cluster.
The exit status is 1 when an object is invalid or never, or has what --fail-on names.
It is 2 when the check could not be made.`,
		Example: `  willrun check train.yaml --live
  willrun check manifests/ --cluster cluster.json -o sarif
  helm template ./chart | willrun check -`,
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args, streams) },
	}
	flags.bind(cmd)
	flags.bindAsk(cmd)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "text", "format: "+strings.Join(report.Formats(), ", "))
	cmd.Flags().StringSliceVar(&flags.failOn, "fail-on", []string{"error"},
		"what makes the exit status 1 besides an error: warning, unknown, or both with a comma")
	cmd.Flags().BoolVarP(&flags.quiet, "quiet", "q", false, "show only objects with an error or a warning")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false,
		"with --live, also send each workload and one of its pods as a server dry run; needs the right to create them")
	cmd.Flags().BoolVar(&flags.each, "each", false, "judge each workload alone, and not after those before it")
	completeWith(cmd, "output", report.Formats()...)
	completeWith(cmd, "fail-on", "error", "warning", "unknown", "warning,unknown")
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, args []string, streams Streams) error {
	failOn, err := parseFailOn(f.failOn)
	if err != nil {
		return err
	}
	if f.dryRun && !f.live {
		return errors.New("--dry-run asks the API server that --live reads: add --live")
	}
	out, err := report.New(f.output, streams.Out, report.Options{
		Color: wantsColor(streams.Out), Quiet: f.quiet, FailOn: failOn,
		Version: cmd.Root().Version, Doc: func(rule string) string { return engine.Rule(rule).Doc },
	})
	if err != nil {
		return err
	}
	session, err := f.open(cmd, args, streams)
	if err != nil {
		return err
	}
	if f.dryRun {
		session.dryRun = f.client.DryRunner(cmd.Context())
	}
	session.readJobs = f.jobReader(cmd, session.namespace)
	answered, err := f.askManager(session, out)
	summary := &out.Summary
	stop := func() {}
	var checked atomic.Int64
	// On a terminal the report itself shows the progress.
	if !isTerminal(streams.Out) {
		stop = progress(streams.Err, func() string {
			return fmt.Sprintf("checked %d of about %d objects", checked.Load(), session.inputs.Documents())
		})
	}
	if !answered && err == nil {
		err = f.judge(cmd.Context(), session, out, &checked)
	}
	stop()
	summary.Files, summary.Skipped = session.inputs.Files(), session.inputs.Skipped()
	if err == nil && summary.Objects+summary.Excluded == 0 && !session.pathsLeftOut && !f.manifestsOnly {
		return errors.New("no object to check: the input holds no manifest")
	}
	if err := errors.Join(err, out.Close()); err != nil {
		return err
	}
	if out.Failed() {
		return errFailed
	}
	return nil
}

// judge writes the answer for each object. That of a workload which runs or waits is complete only at the end, as those
// after it in the input may preempt it, or start before it.
func (f *checkFlags) judge(ctx context.Context, session *session, out *report.Writer, checked *atomic.Int64) error {
	batch := session.engine().NewBatch(f.each)
	var held []answer
	err := manifest.Each(session.inputs, func(object *manifest.Object) (submit func() answer) {
		if !session.includes(object) {
			return nil
		}
		prepared := batch.Prepare(object, engine.Request{Operation: engine.Apply})
		if prepared.Result == nil {
			return func() answer { return newAnswer(object, batch.Submit(prepared), f.output) }
		}
		known := newAnswer(object, *prepared.Result, f.output)
		known.NeedsCluster = prepared.Result.Workload != nil && !session.cluster.HasCluster()
		return func() answer { return known }
	}, func(submit func() answer) {
		checked.Add(1)
		if submit == nil || ctx.Err() != nil {
			out.Summary.Excluded++
		} else if next := submit(); next.When != nil || next.revision != nil || held != nil {
			held = append(held, next)
		} else {
			out.Write(next.Object)
		}
	})
	batch.Finish()
	for _, next := range held {
		if next.revision != nil && next.revision.Result != nil {
			next.Object = describe(next.source, *next.revision.Result, f.output)
		}
		out.Write(next.Object)
	}
	return cmp.Or(err, ctx.Err())
}

// answer is what the report says of an object. The rest is set where a preemption may yet change that.
type answer struct {
	*report.Object
	source   *manifest.Object
	revision *engine.Revision
}

func newAnswer(object *manifest.Object, result engine.Result, format string) answer {
	described := describe(object, result, format)
	if result.Revision == nil {
		return answer{Object: described}
	}
	object.DropTree()
	return answer{described, object, result.Revision}
}

func parseFailOn(names []string) (failOn report.FailOn, err error) {
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		switch strings.TrimSpace(name) {
		case "error":
		case "warning":
			failOn.Warning = true
		case "unknown":
			failOn.Unknown = true
		default:
			return failOn, fmt.Errorf("--fail-on takes error, warning or unknown, not %q", name)
		}
	}
	return failOn, nil
}

// describe joins an answer to what the format shows of its source.
func describe(object *manifest.Object, result engine.Result, format string) *report.Object {
	described := &report.Object{
		File: object.File, Line: object.Line, Template: object.Template,
		APIVersion: object.APIVersion, Kind: object.Kind,
		Namespace: cmp.Or(result.Namespace, object.Namespace), Name: object.Name,
		Verdict: result.Verdict, Findings: make([]report.Finding, len(result.Findings)),
		When: result.When, Instead: result.Instead,
	}
	for i, finding := range result.Findings {
		shown := &described.Findings[i]
		if format == "sarif" {
			shown.Replacements = fix.Replacements(object, &finding)
		}
		shown.Finding = finding
		if format == "text" && (finding.Path != "" || finding.Span.Length > 0 || finding.Severity > diag.Note) {
			shown.Before, shown.Source = object.ContextLine(finding.Span.Line-1), object.SourceLine(finding.Span.Line)
		}
	}
	return described
}
