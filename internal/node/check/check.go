package check

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/willrun/willrun/internal/node/driver"
)

// Options say how to check a machine.
type Options struct {
	// ExpectGPUs and Xids are as in [Judge].
	ExpectGPUs int
	Xids       XidPolicy
	// NoLoad leaves out the load tests. Force runs them on GPUs that are busy, shared or known to be faulty.
	NoLoad, Force bool
	// Duration is how long to keep repeating the load tests. Progress, if set, is called after each pass but the last.
	Duration time.Duration
	Progress func(pass int, elapsed time.Duration, soFar *Report)
	// Timeout bounds each step that calls the driver.
	Timeout time.Duration
	// LookupEnv reads the variables that say which GPUs are this process's own.
	LookupEnv func(string) (string, bool)
	// CheckInSubprocess checks one device in a subprocess, since CUDA may offer a process only one MIG slice.
	CheckInSubprocess func(ctx context.Context, uuid string) (*Report, error)
}

type checker struct {
	Options
	nvml     driver.NVML
	judge    *Judge
	first    *driver.State
	hostLink sync.Mutex
}

// Check tests the GPUs that this process may use, all at once. It leaves NVML open, since a call may still hang
// in it: the process should end afterwards.
func Check(ctx context.Context, machine driver.Machine, options Options) *Report {
	c := &checker{Options: options}
	// CUDA takes about as long to start as NVML takes to read, and holds no memory yet.
	openCUDA := sync.OnceValues(func() ([]driver.Device, error) {
		return driver.WithTimeout(ctx, c.Timeout, machine.OpenCUDA)
	})
	_, chosenForCUDA := c.LookupEnv("CUDA_VISIBLE_DEVICES")
	needsCUDA := !c.NoLoad || chosenForCUDA
	if needsCUDA {
		go func() { _, _ = openCUDA() }()
	}
	var err error
	if c.nvml, err = driver.WithTimeout(ctx, c.Timeout, machine.OpenNVML); err != nil {
		return NewReport(Explain("driver", err))
	}
	first, err := driver.WithTimeout(ctx, c.Timeout, c.nvml.Read)
	if err != nil {
		return NewReport(Explain("driver", err))
	}
	c.first = first
	c.judge = &Judge{
		Host:       machine.Host,
		ExpectGPUs: c.ExpectGPUs,
		Xids:       c.Xids,
		WholeNode:  c.seesWholeNode(ctx, machine.Host, first),
	}
	report := c.judge.Facts(first, nil)

	var devices []driver.Device
	var cudaErr error
	if needsCUDA && len(first.GPUs) > 0 {
		devices, cudaErr = openCUDA()
	}
	targets := c.keepVisible(report, targetsOf(report, first, devices))
	if cudaErr != nil && (len(targets) == 0 || !withoutInstances(first)) {
		report.Node.record(Explain("cuda", cudaErr))
	}
	c.load(ctx, report, targets, cudaErr == nil)
	return report
}

// withoutInstances reports whether MIG leaves CUDA nothing to run on.
func withoutInstances(state *driver.State) bool {
	usable := func(f driver.Facts) bool { return !f.MIG || len(f.Slices) > 0 }
	return len(state.GPUs) > 0 && !slices.ContainsFunc(state.GPUs, usable)
}

// seesWholeNode reports whether this process should see every GPU on the bus. In a container, others may own some.
func (c *checker) seesWholeNode(ctx context.Context, host driver.Host, state *driver.State) bool {
	for _, name := range []string{"KUBERNETES_SERVICE_HOST", "NVIDIA_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"} {
		if _, set := c.LookupEnv(name); set {
			return false
		}
	}
	onBus, bound := driverGPUs(host)
	if len(state.GPUs) >= len(onBus) {
		return true
	}
	permitted, _ := driver.WithTimeout(ctx, c.Timeout, func() (int, error) { return host.PermittedGPUs(), nil })
	return permitted >= bound
}

// keepVisible drops from the report the devices that NVML shows but the environment gives to others, as it does in a
// privileged container.
func (c *checker) keepVisible(report *Report, targets []*target) []*target {
	_, chosenForCUDA := c.LookupEnv("CUDA_VISIBLE_DEVICES")
	listed, _ := c.LookupEnv("NVIDIA_VISIBLE_DEVICES")
	isListed := func(t *target) bool {
		return t.UUID != "" && (strings.Contains(listed, t.UUID) || strings.Contains(listed, t.parent.UUID))
	}
	byUUID := slices.ContainsFunc(targets, isListed)
	had := len(targets)
	// A lost GPU has no UUID. It is this container's own if the list names more than were found.
	found := slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return !isListed(t) })
	allFound := len(found) > strings.Count(listed, ",")
	targets = slices.DeleteFunc(targets, func(t *target) bool {
		return chosenForCUDA && t.cuda == nil || byUUID && !isListed(t) && (t.UUID != "" || allFound)
	})
	report.GPUs = slices.DeleteFunc(report.GPUs, func(s *Subject) bool {
		return !slices.ContainsFunc(targets, func(t *target) bool { return t.Subject == s || t.parent == s })
	})
	if had > 0 && len(targets) == 0 {
		report.Node.record(untested("CUDA_VISIBLE_DEVICES leaves no GPU to test").of("gpu-count"))
	}
	return targets
}

// load runs the load tests on the targets that can take them, and records why the others are skipped.
func (c *checker) load(ctx context.Context, report *Report, targets []*target, cudaStarted bool) {
	anyMIG := slices.ContainsFunc(targets, func(t *target) bool { return t.facts.MIG })
	var inProcess, inSubprocess []*target
	for _, t := range targets {
		switch why, found := t.skipReason(c.Force); {
		case c.NoLoad:
			t.skip(result(Skipped, "--no-load was given"))
		case found:
			t.skip(why)
		case !cudaStarted:
			t.skip(result(Skipped, "CUDA did not start"))
		case t.cuda != nil:
			inProcess = append(inProcess, t)
		case anyMIG:
			inSubprocess = append(inSubprocess, t)
		default:
			t.skip(untested("NVML shows it, and CUDA does not").help(kernelHelp))
		}
	}

	// The other processes write to reports of their own, since Progress reads this one.
	others := make([]Subject, len(inSubprocess))
	var processes sync.WaitGroup
	for i, t := range inSubprocess {
		processes.Go(func() { others[i].Results = c.subprocessResults(ctx, t.UUID) })
	}
	if len(inProcess) > 0 {
		c.soak(ctx, report, inProcess)
	}
	processes.Wait()
	if len(inSubprocess) > 0 {
		c.readAgain(ctx, report)
	}
	for i, t := range inSubprocess {
		t.record(others[i].Results...)
	}
	for _, t := range slices.Concat(inProcess, inSubprocess) {
		t.skip(result(Skipped, "an earlier step did not pass"))
	}
}

func (c *checker) subprocessResults(ctx context.Context, uuid string) []Result {
	report, err := c.CheckInSubprocess(ctx, uuid)
	if err != nil {
		return []Result{Explain("cuda", err)}
	}
	for _, subject := range report.GPUs {
		if subject.UUID == uuid {
			return subject.Results
		}
	}
	return []Result{untested("a process of its own could not test it: %s", report.Summary()).of("cuda")}
}

// soak runs the load tests on all targets at once, until the time is up or all have failed.
func (c *checker) soak(ctx context.Context, report *Report, targets []*target) {
	each := func(do func(*target)) {
		var group sync.WaitGroup
		for _, t := range targets {
			group.Go(func() { do(t) })
		}
		group.Wait()
	}
	each(func(t *target) { t.open(ctx, c) })
	start := time.Now()
	for pass := 1; ; pass++ {
		each(func(t *target) { t.load(ctx, c) })
		for i, t := range targets {
			t.copyToPeer(ctx, c, slices.Concat(targets[i+1:], targets[:i]))
		}
		answers := c.readAgain(ctx, report)
		canGoOn := slices.ContainsFunc(targets, func(t *target) bool { return t.device.Context != nil && !t.failed() })
		if !answers || !canGoOn || time.Since(start) >= c.Duration {
			break
		}
		if c.Progress != nil {
			c.Progress(pass, time.Since(start), report)
		}
	}
	each(func(t *target) {
		if held := t.device.Context; held != nil {
			_, _ = driver.WithTimeout(ctx, c.Timeout, func() (bool, error) { held.Close(); return true, nil })
		}
	})
}

// readAgain adds what the load brought out: ECC errors, heat, replays and Xids. It reports whether NVML answered.
func (c *checker) readAgain(ctx context.Context, report *Report) bool {
	last, err := driver.WithTimeout(ctx, c.Timeout, c.nvml.Read)
	if err != nil {
		report.Node.record(Explain("driver", err))
		return false
	}
	after := c.judge.Facts(last, c.first)
	xids, _ := driver.WithTimeout(ctx, c.Timeout, func() ([]driver.Xid, error) { return c.nvml.Xids(), nil })
	c.judge.AddXids(after, xids)
	for _, subject := range report.GPUs {
		if at := slices.IndexFunc(after.GPUs, func(s *Subject) bool { return s.Label == subject.Label }); at >= 0 {
			subject.record(after.GPUs[at].Results...)
		}
	}
	return true
}
