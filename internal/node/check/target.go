package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/node/driver"
)

// The names of the load tests.
const (
	plainTest     = "arithmetic"
	tensorTest    = "tensor-cores"
	hostCopyTest  = "host-copy"
	memoryTest    = "memory"
	bandwidthTest = "memory-bandwidth"
	peerCopyTest  = "peer-copy"
)

var loadTests = []string{plainTest, tensorTest, hostCopyTest, memoryTest, bandwidthTest, peerCopyTest}

// idleMemory is more than an idle GPU or slice holds, and less than a program on a data centre GPU does.
const idleMemory = 256 << 20

// target is what load tests run on: a whole GPU, or a MIG slice.
type target struct {
	*Subject
	// parent is the GPU's subject, which is Subject itself unless this is a slice.
	parent *Subject
	facts  *driver.Facts
	usage  driver.Usage
	// cuda is nil when CUDA does not offer it to this process.
	cuda driver.Device
	// device has a context while tests can run.
	device device
}

// targetsOf lists what can be loaded of a report's GPUs, and adds a subject for each slice to the report.
func targetsOf(report *Report, state *driver.State, devices []driver.Device) []*target {
	var targets []*target
	var subjects []*Subject
	for i, parent := range report.GPUs {
		facts := &state.GPUs[i]
		subjects = append(subjects, parent)
		if len(facts.Slices) == 0 {
			targets = append(targets, &target{Subject: parent, parent: parent, facts: facts, usage: facts.Usage})
		}
		for n, slice := range facts.Slices {
			subject := &Subject{Label: fmt.Sprintf("%s slice %d", parent.Label, n), UUID: slice.UUID, Name: slice.Name}
			subjects = append(subjects, subject)
			targets = append(targets, &target{Subject: subject, parent: parent, facts: facts, usage: slice.Usage})
		}
	}
	report.GPUs = append(report.GPUs[:0], subjects...)
	for _, t := range targets {
		isTarget := func(d driver.Device) bool { return strings.HasSuffix(t.UUID, d.Info().ID) }
		if at := slices.IndexFunc(devices, isTarget); at >= 0 {
			t.cuda = devices[at]
		}
	}
	return targets
}

// skipReason returns why the target should not be loaded, if there is a reason.
func (t *target) skipReason(force bool) (Result, bool) {
	const forceHelp = "test it when it is free, or pass --force"
	switch {
	case t.facts.Err != nil:
		return untested("the driver cannot reach it"), true
	case t.facts.MIG && len(t.facts.Slices) == 0:
		return noInstances(), true
	case force:
	case t.parent.failed():
		return result(Skipped, "it has failed already; --force loads it anyway"), true
	case t.usage.Processes > 0:
		return untested("it is busy with %s", diag.Count(t.usage.Processes, "other program")).help(forceHelp), true
	case t.usage.Memory > idleMemory:
		return untested("it is busy: others hold %s of its memory", size(t.usage.Memory)).help(forceHelp), true
	case t.cuda != nil && t.cuda.Info().MPS:
		return untested("it is shared through MPS").help(forceHelp), true
	}
	return Result{}, false
}

func noInstances() Result {
	return untested("MIG is on, and there is no instance to run on").
		help("create instances, for example with the node label nvidia.com/mig.config, or turn MIG off")
}

// skip gives each load test that has no result yet the same one. Only the first gets the help.
func (t *target) skip(why Result) {
	for _, test := range loadTests {
		if !slices.ContainsFunc(t.Results, func(r Result) bool { return r.Test == test }) {
			t.record(why.of(test))
			why.Help = ""
		}
	}
}

// run runs one test within the time limit. After an error the context may be hung or poisoned, so it is dropped.
func (t *target) run(ctx context.Context, c *checker, name string, test func(device) (Result, error)) Result {
	if t.device.Context == nil {
		return Result{}
	}
	d := t.device
	r, err := driver.WithTimeout(ctx, c.Timeout, func() (Result, error) { return test(d) })
	if err != nil {
		r = Explain(name, err)
		t.device = device{}
	}
	t.record(r.of(name))
	return r
}

// open takes a context on the target, or records why not.
func (t *target) open(ctx context.Context, c *checker) {
	held, err := driver.WithTimeout(ctx, c.Timeout, t.cuda.Open)
	if err != nil {
		t.record(Explain("cuda", err))
		return
	}
	t.device = device{held, t.cuda.Info()}
}

// load runs the tests that need no peer. Memory comes last, when the kernels are compiled and all else is freed.
func (t *target) load(ctx context.Context, c *checker) {
	t.run(ctx, c, plainTest, device.testPlain)
	t.run(ctx, c, tensorTest, device.testTensor)

	// A slice has only a share of the GPU's bandwidth.
	peak := 0.0
	readLink := func() driver.Link { return driver.Link{} }
	if !t.facts.MIG {
		peak = t.facts.PeakBandwidth
		readLink = func() driver.Link { return c.nvml.Link(t.facts.Index) }
	}
	// GPUs share switches and the host's memory, so they take turns.
	c.hostLink.Lock()
	t.run(ctx, c, hostCopyTest, func(d device) (Result, error) { return d.testHostCopy(readLink) })
	c.hostLink.Unlock()

	if memory := t.run(ctx, c, memoryTest, device.testFreeMemory); memory.Status != "" {
		t.record(judgeMemorySpeed(memory, peak).of(bandwidthTest))
	}
}

// copyToPeer tests the path to the first of the others that it can reach directly.
func (t *target) copyToPeer(ctx context.Context, c *checker, others []*target) {
	if t.device.Context == nil || t.failed() {
		return
	}
	t.record(result(Skipped, "there is no other GPU under test").of(peerCopyTest))
	for _, other := range others {
		// A peer that has failed would put the blame on this one.
		if peer := other.device; peer.Context != nil && !other.failed() {
			r := t.run(ctx, c, peerCopyTest, func(d device) (Result, error) { return d.testPeerCopy(peer, other.Label) })
			if r.err != nil {
				other.device = device{}
			}
			if r.Status != Skipped || r.Untested {
				return
			}
		}
	}
}
