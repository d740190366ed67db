//go:build linux

// Package monitor is the GPU monitor of one node: it watches the driver, and keeps the Node's condition, label,
// Events and metrics. It loads a GPU only while the startup taint keeps jobs away.
//
// Each reading is a short-lived process, so no GPU is held open in between. A fatal Xid starts one within a second.
// Failures that can pass count only after 2 or 10 minutes. The condition's heartbeat is renewed about every 4 minutes.
// What the monitor has seen since the node booted is kept in the Node's annotations, so it outlives a restart.
//
// A load test that cannot run is tried five times, and then only warns.
package monitor

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/node/check"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/self"
	"github.com/willrun/willrun/validator"
)

// Watcher assesses a node's GPUs, again and again. It does not talk to the API server.
type Watcher struct {
	Host      driver.Host
	Standards check.Standards
	// Timeout bounds a call to the driver. DriverDeadline is how long a node may be without a working driver.
	Timeout, DriverDeadline time.Duration
	// StartupTaint, if set, is the key of a taint that new nodes start with.
	StartupTaint string
	// LoadTest runs "willrun-node check" on a node with that taint, for LoadTestDuration and with CheckArgs.
	LoadTest         bool
	LoadTestDuration time.Duration
	CheckArgs        []string
	Runner           self.Runner

	judge check.Judge
	last  Reading
	xids  xidWatch
	// infoROMs are the results by UUID at the time infoROMRead.
	infoROMs          map[string]*bool
	infoROMRead       time.Time
	loadTestAnnounced bool
}

// Assessment is the state of a node's GPUs at one moment.
type Assessment struct {
	Report *check.Report
	// Record is what to keep for the next one.
	Record *Record
	// NewXids are the Xids since the last assessment.
	NewXids []driver.Xid
	// Again asks for the next assessment as soon as this one is saved.
	Again bool

	// paused is set while others need the GPUs left alone, and nothingToWatch where there will never be a result.
	paused, withoutDriver, nothingToWatch bool
}

// Assess reads and judges the GPUs, and brings the record up to date.
func (w *Watcher) Assess(ctx context.Context, node *corev1.Node, record *Record, now time.Time) *Assessment {
	a := &Assessment{Record: record}
	w.setUpJudge(node, record)
	why := pauseReason(node)
	a.NewXids = w.takeXids(record, why != "", now)
	w.judge.ReadsKernelLog = w.xids.err == nil

	if why != "" {
		a.paused, a.nothingToWatch = true, servesVirtualMachines(node)
		a.Report = check.NewReport(notWatched("the GPUs are not watched while " + why))
	} else if reading, err := w.read(ctx, now); err != nil {
		w.judgeWithoutDriver(a, err)
	} else {
		w.judgeReading(a, reading, now)
	}
	for i, xid := range a.NewXids {
		if facts := gpuOf(w.last.State, xid); facts != nil {
			a.NewXids[i].GPU = facts.UUID
		}
	}
	if ctx.Err() != nil {
		return a
	}
	w.addXids(a.Report, record)
	debounce(a, record.continued && conditionOf(node).Status == corev1.ConditionTrue, now)
	w.addLoadTest(ctx, node, a)
	record.state.Best, record.continued = w.judge.History, true
	return a
}

func (w *Watcher) setUpJudge(node *corev1.Node, record *Record) {
	w.judge = check.Judge{Standards: w.Standards, Host: w.Host, WholeNode: true, History: record.state.Best}
	if n, labelled := numberLabel(node, expectGPUsLabel); labelled {
		w.judge.ExpectGPUs = n
	} else {
		w.judge.BuiltWith = builtWith(node)
	}
	if n, labelled := numberLabel(node, expectPortsLabel); labelled {
		w.judge.ExpectPorts = n
	}
}

func notWatched(why string) check.Result {
	return check.Result{Test: "driver", Status: check.Skipped, Untested: true, Message: why}
}

func (w *Watcher) judgeReading(a *Assessment, reading *Reading, now time.Time) {
	a.Report = w.judge.Facts(reading.State, w.last.State)
	w.last = *reading
	a.nothingToWatch = len(reading.State.GPUs) == 0 && a.Report.Status() != check.Failed && !w.hasOwnGPUs()
	forgetRepaired(a.Record, reading.State)
	if reading.FabricDown {
		err := &driver.CUDAError{Call: "cuInit", Code: driver.CUDASystemNotReady, Name: "CUDA_ERROR_SYSTEM_NOT_READY"}
		a.Report.Node.Record(check.Explain("fabric", err))
	}
	a.Report.Node.Record(w.failedValidations(now)...)

	// Links stay down until the fabric manager has trained them.
	waits := false
	for _, r := range a.Report.All() {
		waits = waits || r.Test == "fabric" && r.Cause == check.Driver
	}
	for _, r := range a.Report.All() {
		if waits && r.Test == "nvlink" {
			r.Cause = check.Driver
		}
	}
}

// hasOwnGPUs reports whether the bus may hold an NVIDIA GPU that is not set aside for a virtual machine.
func (w *Watcher) hasOwnGPUs() bool {
	devices, err := w.Host.PCIDevices()
	return err != nil || slices.ContainsFunc(devices, func(d driver.PCIDevice) bool { return !d.PassedThrough() })
}

// blindTest is a failure of the monitor's own, which opens the node once it has lasted.
const blindTest = "monitor"

// judgeWithoutDriver judges an error of NVML as a whole. While a node starts or is upgraded, most are normal.
func (w *Watcher) judgeWithoutDriver(a *Assessment, err error) {
	r := check.Explain("driver", err)
	count, missing := w.judge.MissingFromBus(0)
	_, fromDriver := errors.AsType[driver.Error](err)
	switch a.withoutDriver = r.Status != check.Failed || r.Cause == check.Driver; {
	case !missing && !w.hasOwnGPUs():
		a.nothingToWatch, r = true, notWatched("the node has no NVIDIA GPU of its own")
	case r.Status == check.Failed:
	case !fromDriver, errors.Is(err, driver.ErrNoLibrary) && w.Host.HasModule("nvidia"):
		r.Test, r.Help = blindTest, "if the driver works, name its folder in --driver-dirs"
		fallthrough
	default:
		r.Status, r.Untested, r.Cause, r.Patience = check.Failed, false, check.Driver, w.DriverDeadline
	}
	if a.Report = check.NewReport(r); missing {
		a.Report.Node.Record(count)
	}
}

// failedValidations returns the failures that "willrun-node validate" has left in the status folder, unless the
// validation has passed since. They are no fault: one wrong setting fails them on every node at once.
func (w *Watcher) failedValidations(now time.Time) (results []check.Result) {
	paths, _ := filepath.Glob(filepath.Join(w.Host.Mount, validator.StatusDir, "*"+validator.FailedSuffix))
	for _, path := range paths {
		// A validation that still fails is restarted, and writes again. An older file is of one that was turned off.
		if info, err := os.Stat(path); err != nil || now.Sub(info.ModTime()) > time.Hour {
			continue
		}
		stem := strings.TrimSuffix(path, validator.FailedSuffix)
		cause, err := os.ReadFile(path)
		if _, notReady := os.Stat(stem + validator.ReadySuffix); err == nil && notReady != nil {
			name := filepath.Base(stem) + "-validation"
			results = append(results, check.Result{
				Test: name, Status: check.Skipped, Untested: true, Cause: check.Driver,
				Message: name + " fails: " + strings.TrimSpace(string(cause)),
			})
		}
	}
	return results
}

// debounce holds back the failures that have not outlasted their patience. Until then a healthy node stays so, with a
// warning, unless its driver is at fault. Any other is not known.
func debounce(a *Assessment, wasHealthy bool, now time.Time) {
	since := map[string]time.Time{}
	for subject, r := range a.Report.All() {
		if r.Status != check.Failed || r.Patience == 0 {
			continue
		}
		key := findingKey(subject, r)
		first, seen := a.Record.state.Since[key]
		if !seen {
			first = now.UTC().Truncate(time.Second)
		}
		since[key] = first
		switch lasted := now.Sub(first) >= r.Patience; {
		case r.Test == blindTest:
			r.Status, r.Untested, a.nothingToWatch = check.Skipped, true, lasted
		case lasted:
			r.Message += ", for over " + r.Patience.String()
		case wasHealthy && r.Cause != check.Driver:
			r.Status = check.Warned
		default:
			r.Status, r.Untested = check.Skipped, true
		}
	}
	a.Record.state.Since = since
}

// findingKey names a result across assessments.
func findingKey(subject *check.Subject, r *check.Result) string { return subject.Label + " " + r.Test }
