//go:build linux

package node

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/internal/node/check"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/validate"
)

type checkFlags struct {
	check.Options
	output, terminationLog string
	allowUntested          bool
}

func newCheck(system System) *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Test the memory, cores and links of every GPU that this process may use",
		Long: `Check reads what the driver knows of each GPU, then tests all free memory, the arithmetic of every
multiprocessor, and copies to the host and between GPUs. A GPU that is in use is not loaded.

Exit status: 0 passed or warned, 1 a GPU failed, 2 wrong call, 3 could not test.`,
		Example: `  willrun-node check
  willrun-node check --duration 10m -o json
  CUDA_VISIBLE_DEVICES=2 willrun-node check`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), system) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "text", "format: text or json")
	flags.DurationVar(&f.Duration, "duration", 0, "repeat the load tests for this long")
	flags.BoolVar(&f.Force, "force", false,
		"load GPUs that are busy, shared or faulty too; their programs may run out of memory")
	flags.BoolVar(&f.NoLoad, "no-load", false, "only read what the driver knows")
	flags.BoolVar(&f.allowUntested, "allow-untested", false, "exit with 0, not 3, when something could not be tested")
	bindTimeout(flags, &f.Timeout)
	bindJudging(flags, &f.ExpectGPUs, &f.Xids)
	bindTerminationLog(flags, &f.terminationLog)
	return cmd
}

func (f *checkFlags) run(ctx context.Context, system System) error {
	switch {
	case f.output != "text" && f.output != "json":
		return fmt.Errorf("--output takes text or json, not %q", f.output)
	case f.Timeout <= 0 || f.Duration < 0 || f.ExpectGPUs < 0:
		return errors.New("--timeout must be above 0, and --duration and --expect-gpus not below")
	case f.NoLoad && (f.Force || f.Duration > 0):
		return errors.New("--no-load leaves nothing for --force or --duration to do")
	}
	f.LookupEnv = system.LookupEnv
	f.CheckInSubprocess = func(ctx context.Context, uuid string) (*check.Report, error) {
		return f.checkInSubprocess(ctx, system, uuid)
	}
	var shown time.Duration
	f.Progress = func(pass int, elapsed time.Duration, soFar *check.Report) {
		if pass == 1 || elapsed-shown >= 5*time.Second {
			shown = elapsed
			fmt.Fprintf(system.Err, "pass %d, %s of %s: %s\n", pass, elapsed.Round(time.Second), f.Duration, soFar.Summary())
		}
	}

	start := time.Now()
	report := check.Check(ctx, system.Machine(driver.Host{Root: system.Root}), f.Options)
	writeTerminationMessage(f.terminationLog, fmt.Sprintf("%s: %s", report.Status(), report.Summary()))
	if err := f.print(system, report, time.Since(start)); err != nil {
		return &exit{exitUntested, err}
	}
	switch status := report.Status(); {
	case status == check.Failed:
		return &exit{status: exitFailed}
	case status == check.Untested && !f.allowUntested:
		return &exit{status: exitUntested}
	}
	return nil
}

func (f *checkFlags) print(system System, report *check.Report, took time.Duration) error {
	if f.output == "text" {
		return report.WriteTable(system.Out)
	}
	encoder := json.NewEncoder(system.Out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Status  check.Status `json:"status"`
		Summary string       `json:"summary"`
		Seconds float64      `json:"seconds"`
		*check.Report
	}{report.Status(), report.Summary(), took.Seconds(), report})
}

// checkInSubprocess runs this program again, for one device.
func (f *checkFlags) checkInSubprocess(ctx context.Context, system System, uuid string) (*check.Report, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	output, runErr := system.Exec(ctx, validate.Command{
		Path: self, Env: []string{"CUDA_VISIBLE_DEVICES=" + uuid},
		Args: []string{"check", "--output=json", "--termination-log=", fmt.Sprint("--force=", f.Force),
			"--duration=" + f.Duration.String(), "--timeout=" + f.Timeout.String()},
	})
	// Lines of progress come before the report.
	var report check.Report
	start := max(strings.Index(output, "{\n"), 0)
	if err := json.NewDecoder(strings.NewReader(output[start:])).Decode(&report); err != nil {
		return nil, fmt.Errorf("a process of its own gave no report: %w", errors.Join(runErr, err))
	}
	return &report, nil
}
