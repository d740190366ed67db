package nodecheck

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/willrun/willrun/internal/gpu"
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
	Progress func(pass int, elapsed time.Duration, sofar *Report)
	// Timeout bounds each step that calls the driver.
	Timeout time.Duration
	// LookupEnv reads the variables that say which GPUs are this process's own.
	LookupEnv func(string) (string, bool)
	// Apart checks one device in a process of its own, since CUDA may offer a process only one MIG slice.
	Apart func(ctx context.Context, uuid string) (*Report, error)
}

type check struct {
	Options
	nvml     gpu.NVML
	judge    *Judge
	first    *gpu.State
	hostLink sync.Mutex
}

// Check tests the GPUs that this process may use, all at once. It leaves NVML open, since a call may still hang
// in it: the process should end afterwards.
func Check(ctx context.Context, machine gpu.Machine, options Options) *Report {
	c := &check{Options: options}
	// CUDA takes about as long to start as NVML takes to read, and holds no memory yet.
	openCUDA := sync.OnceValues(func() ([]gpu.Device, error) { return gpu.Within(ctx, c.Timeout, machine.OpenCUDA) })
	_, chosenForCUDA := c.LookupEnv("CUDA_VISIBLE_DEVICES")
	needsCUDA := !c.NoLoad || chosenForCUDA
	if needsCUDA {
		go func() { _, _ = openCUDA() }()
	}
	var err error
	if c.nvml, err = gpu.Within(ctx, c.Timeout, machine.OpenNVML); err != nil {
		return NewReport(Explain("driver", err))
	}
	first, err := gpu.Within(ctx, c.Timeout, c.nvml.Read)
	if err != nil {
		return NewReport(Explain("driver", err))
	}
	c.first = first
	c.judge = &Judge{Host: machine.Host, ExpectGPUs: c.ExpectGPUs, Xids: c.Xids, WholeNode: c.seesWholeNode(ctx, machine.Host, first)}
	report := c.judge.Facts(first, nil)

	var devices []gpu.Device
	var cudaErr error
	if needsCUDA && len(first.GPUs) > 0 {
		devices, cudaErr = openCUDA()
	}
	targets := c.keepOwn(report, targetsOf(report, first, devices))
	if cudaErr != nil && (len(targets) == 0 || !withoutInstances(first)) {
		report.Node.record(Explain("cuda", cudaErr))
	}
	c.load(ctx, report, targets, cudaErr == nil)
	return report
}

// withoutInstances reports whether MIG leaves CUDA nothing to run on.
func withoutInstances(state *gpu.State) bool {
	return len(state.GPUs) > 0 && !slices.ContainsFunc(state.GPUs, func(f gpu.Facts) bool { return !f.MIG || len(f.Slices) > 0 })
}

// seesWholeNode reports whether a GPU on the bus that the driver does not show is missing, not just another's.
func (c *check) seesWholeNode(ctx context.Context, host gpu.Host, state *gpu.State) bool {
	for _, name := range []string{"KUBERNETES_SERVICE_HOST", "NVIDIA_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"} {
		if _, set := c.LookupEnv(name); set {
			return false
		}
	}
	onBus, bound := driverGPUs(host)
	if len(state.GPUs) >= len(onBus) {
		return true
	}
	permitted, _ := gpu.Within(ctx, c.Timeout, func() (int, error) { return host.PermittedGPUs(), nil })
	return permitted >= bound
}

// keepOwn drops from the report the devices that NVML shows but the environment gives to others, as it does in a
// privileged container.
func (c *check) keepOwn(report *Report, targets []*target) []*target {
	_, chosenForCUDA := c.LookupEnv("CUDA_VISIBLE_DEVICES")
	listed, _ := c.LookupEnv("NVIDIA_VISIBLE_DEVICES")
	isListed := func(t *target) bool {
		return t.UUID != "" && (strings.Contains(listed, t.UUID) || strings.Contains(listed, t.parent.UUID))
	}
	byUUID, had := slices.ContainsFunc(targets, isListed), len(targets)
	// A lost GPU has no UUID. It is this container's own if the list names more than were found.
	allFound := len(slices.DeleteFunc(slices.Clone(targets), func(t *target) bool { return !isListed(t) })) > strings.Count(listed, ",")
	targets = slices.DeleteFunc(targets, func(t *target) bool {
		return chosenForCUDA && t.cuda == nil || byUUID && !isListed(t) && (t.UUID != "" || allFound)
	})
	report.GPUs = slices.DeleteFunc(report.GPUs, func(s *Subject) bool {
		return !slices.ContainsFunc(targets, func(t *target) bool { return t.Subject == s || t.parent == s })
	})
	if had > 0 && len(targets) == 0 {
		report.Node.record(gap("CUDA_VISIBLE_DEVICES leaves no GPU to test").of("gpu-count"))
	}
	return targets
}

// load runs the load tests on the targets that can take them, and says of the others why not.
func (c *check) load(ctx context.Context, report *Report, targets []*target, cudaStarted bool) {
	anyMIG := slices.ContainsFunc(targets, func(t *target) bool { return t.facts.MIG })
	var here, apart []*target
	for _, t := range targets {
		switch why, found := t.obstacle(c.Force); {
		case c.NoLoad:
			t.skip(result(Skipped, "--no-load was given"))
		case found:
			t.skip(why)
		case !cudaStarted:
			t.skip(result(Skipped, "CUDA did not start"))
		case t.cuda != nil:
			here = append(here, t)
		case anyMIG:
			apart = append(apart, t)
		default:
			t.skip(gap("NVML shows it, and CUDA does not").help(kernelHelp))
		}
	}

	// The other processes write to reports of their own, since Progress reads this one.
	others := make([]Subject, len(apart))
	var processes sync.WaitGroup
	for i, t := range apart {
		processes.Go(func() { others[i].Results = c.checkApart(ctx, t.UUID) })
	}
	if len(here) > 0 {
		c.soak(ctx, report, here)
	}
	processes.Wait()
	if len(apart) > 0 {
		c.readAgain(ctx, report)
	}
	for i, t := range apart {
		t.record(others[i].Results...)
	}
	for _, t := range slices.Concat(here, apart) {
		t.skip(result(Skipped, "an earlier step did not pass"))
	}
}

func (c *check) checkApart(ctx context.Context, uuid string) []Result {
	report, err := c.Apart(ctx, uuid)
	if err != nil {
		return []Result{Explain("cuda", err)}
	}
	for _, subject := range report.GPUs {
		if subject.UUID == uuid {
			return subject.Results
		}
	}
	return []Result{gap("a process of its own could not test it: %s", report.Summary()).of("cuda")}
}

// soak runs the load tests on all targets at once, until the time is up or all have failed.
func (c *check) soak(ctx context.Context, report *Report, targets []*target) {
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
			_, _ = gpu.Within(ctx, c.Timeout, func() (bool, error) { held.Close(); return true, nil })
		}
	})
}

// readAgain adds what the load brought out: ECC errors, heat, replays and Xids. It reports whether NVML answered.
func (c *check) readAgain(ctx context.Context, report *Report) bool {
	last, err := gpu.Within(ctx, c.Timeout, c.nvml.Read)
	if err != nil {
		report.Node.record(Explain("driver", err))
		return false
	}
	after := c.judge.Facts(last, c.first)
	xids, _ := gpu.Within(ctx, c.Timeout, func() ([]gpu.Xid, error) { return c.nvml.Xids(), nil })
	c.judge.AddXids(after, xids)
	for _, subject := range report.GPUs {
		if at := slices.IndexFunc(after.GPUs, func(s *Subject) bool { return s.Label == subject.Label }); at >= 0 {
			subject.record(after.GPUs[at].Results...)
		}
	}
	return true
}
