// Package nodeagent is the GPU monitor of one node: it watches the driver, and keeps the Node's condition, label,
// Events and metrics. It puts no load on a GPU, since a job may start at any moment.
package nodeagent

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/gpu"
	"github.com/willrun/willrun/internal/nodecheck"
	"github.com/willrun/willrun/validator"
)

// Watcher assesses a node's GPUs, again and again. It does not talk to the API server.
type Watcher struct {
	Machine gpu.Machine
	Judge   nodecheck.Judge
	// Timeout bounds a call to the driver. DriverDeadline is how long a node may be without a working driver.
	Timeout, DriverDeadline time.Duration

	session gpu.NVML
	// library is the NVML that this process has loaded, and can never swap for another. worked is set once it has.
	library string
	worked  bool
	last    *gpu.State
	// heard are the Xids that no assessment has taken in yet.
	heard []gpu.Xid
	// since is when each lasting warning was first seen.
	since map[finding]time.Time
}

// finding names a result across assessments.
type finding struct{ subject, test string }

// Assessment is the state of a node's GPUs at one moment.
type Assessment struct {
	Report *nodecheck.Report
	// Paused is set while others need the GPUs left alone.
	Paused bool
	// Heard are the Xids since the last assessment. Faults are the fatal ones that still count, old and new.
	Heard, Faults []gpu.Xid
	// Restart, if set, is why this process must start afresh to see the GPUs again.
	Restart error
}

// Listen takes in the Xids that the driver has logged, and reports whether one calls for an assessment now.
func (w *Watcher) Listen(ctx context.Context) bool {
	session := w.session
	if session == nil {
		return false
	}
	xids, err := gpu.Within(ctx, w.Timeout, func() ([]gpu.Xid, error) { return session.Xids(), nil })
	w.heard = append(w.heard, xids...)
	return err != nil || slices.ContainsFunc(xids, func(xid gpu.Xid) bool { return w.Judge.Xids.Status(xid.Code) != nodecheck.Passed })
}

// Assess reads and judges the GPUs. faults are the fatal Xids on record since the node booted.
func (w *Watcher) Assess(ctx context.Context, node *corev1.Node, faults []gpu.Xid, now time.Time) *Assessment {
	w.Listen(ctx)
	a := &Assessment{Heard: w.heard, Faults: slices.Clone(faults)}
	w.heard = nil
	for _, xid := range a.Heard {
		if w.Judge.Xids.Status(xid.Code) == nodecheck.Failed {
			a.Faults = withFaults(a.Faults, xid)
		}
	}

	if why := pauseOf(node); why != "" {
		a.Paused = true
		a.Report = nodecheck.NewReport(nodecheck.Result{Test: "driver", Status: nodecheck.Skipped,
			Gap: true, Message: "the GPUs are not watched while " + why})
	} else if state, err := w.read(ctx); err != nil {
		a.Report = nodecheck.NewReport(w.withoutDriver(err, a))
	} else {
		a.Report = w.Judge.Facts(state, w.last)
		a.Faults = slices.DeleteFunc(a.Faults, func(xid gpu.Xid) bool {
			return !slices.Contains(a.Heard, xid) && asksForRecovery(w.last, xid.GPU) == yes && asksForRecovery(state, xid.GPU) == no
		})
		w.last = state
		a.Report.Node.Results = append(a.Report.Node.Results, w.failedValidations(now)...)
	}
	w.Judge.AddXids(a.Report, slices.Concat(a.Faults, a.Heard))
	w.escalate(a.Report, now)

	// A repair needs the driver let go of, and a GPU that is missing shows only in a new session.
	if status := a.Report.Status(); a.Restart == nil && (a.Paused || status == nodecheck.Failed || status == nodecheck.Untested) {
		a.Restart = w.Release(ctx)
	}
	return a
}

// Release lets go of the driver until the next assessment.
func (w *Watcher) Release(ctx context.Context) error {
	session := w.session
	if w.session = nil; session == nil {
		return nil
	}
	_, err := gpu.Within(ctx, w.Timeout, func() (bool, error) { session.Close(); return true, nil })
	return err
}

func (w *Watcher) read(ctx context.Context) (state *gpu.State, err error) {
	if w.session == nil {
		path := w.Machine.Host.NVMLPath()
		if w.session, err = gpu.Within(ctx, w.Timeout, w.Machine.OpenNVML); w.library == "" && !errors.Is(err, gpu.ErrNoLibrary) {
			w.library = path
		}
		if err != nil {
			return nil, err
		}
		w.worked = true
	}
	return gpu.Within(ctx, w.Timeout, w.session.Read)
}

// withoutDriver judges an error of NVML as a whole. While a node starts or is upgraded, most are normal.
func (w *Watcher) withoutDriver(err error, a *Assessment) nodecheck.Result {
	result := nodecheck.Explain("driver", err)
	mismatch := errors.Is(err, gpu.ErrVersionMismatch)
	// With the module loaded, a library that is not found is this pod's own problem.
	absent := (errors.Is(err, gpu.ErrDriverNotLoaded) || errors.Is(err, gpu.ErrNoLibrary)) && !w.Machine.Host.HasModule("nvidia")
	devices, _ := w.Machine.Host.PCIDevices()
	switch {
	case errors.Is(err, gpu.ErrHung), mismatch && (w.worked || w.library != w.Machine.Host.NVMLPath()):
		result.Status, result.Gap, a.Restart = nodecheck.Skipped, true, err
	case mismatch, absent && slices.ContainsFunc(devices, func(d gpu.PCIDevice) bool { return !d.PassedThrough() }):
		result.Status, result.Gap, result.Patience = nodecheck.Skipped, true, w.DriverDeadline
	}
	return result
}

type answer int

const (
	unknown answer = iota
	yes
	no
)

// asksForRecovery tells whether the driver wants a GPU reset. When that ends, the GPU has been.
func asksForRecovery(state *gpu.State, uuid string) answer {
	if state == nil {
		return unknown
	}
	for _, facts := range state.GPUs {
		switch {
		case facts.UUID != uuid:
		case errors.Is(facts.Err, gpu.ErrResetRequired), facts.RecoveryAction != nil && *facts.RecoveryAction != 0:
			return yes
		case facts.Err == nil && facts.RecoveryAction != nil:
			return no
		}
	}
	return unknown
}

// failedValidations returns what "willrun-node validate" has left in the status folder and not since made good.
func (w *Watcher) failedValidations(now time.Time) (results []nodecheck.Result) {
	paths, _ := filepath.Glob(filepath.Join(w.Machine.Host.Mount, validator.StatusDir, "*"+validator.FailedSuffix))
	for _, path := range paths {
		// A validation that still fails is restarted, and writes again. An older file is of one that was turned off.
		if info, err := os.Stat(path); err != nil || now.Sub(info.ModTime()) > time.Hour {
			continue
		}
		stem := strings.TrimSuffix(path, validator.FailedSuffix)
		cause, err := os.ReadFile(path)
		if _, notReady := os.Stat(stem + validator.ReadySuffix); err == nil && notReady != nil {
			name := filepath.Base(stem) + "-validation"
			results = append(results, nodecheck.Result{
				Test: name, Status: nodecheck.Skipped, Gap: true, Patience: w.DriverDeadline,
				Message: name + " fails: " + strings.TrimSpace(string(cause)),
			})
		}
	}
	return results
}

// escalate fails the results that have outlasted their patience.
func (w *Watcher) escalate(report *nodecheck.Report, now time.Time) {
	since := map[finding]time.Time{}
	for subject, result := range report.All() {
		if result.Patience == 0 {
			continue
		}
		key := finding{subject.Label, result.Test}
		first, seen := w.since[key]
		if !seen {
			first = now
		}
		if since[key] = first; now.Sub(first) >= result.Patience {
			result.Status, result.Gap = nodecheck.Failed, false
			result.Message += ", for over " + result.Patience.String()
		}
	}
	w.since = since
}

// pauseOf returns why the GPUs must be left alone, or "". The operator marks a node so for a driver upgrade or a MIG
// change, and both fail while any process holds NVML.
func pauseOf(node *corev1.Node) string {
	var reasons []string
	for key, value := range node.Labels {
		if strings.HasPrefix(key, "nvidia.com/gpu.deploy.") && strings.Contains(value, "paused") ||
			key == "nvidia.com/mig.config.state" && (value == "pending" || value == "rebooting") ||
			key == validator.WorkloadLabel && (value == validator.WorkloadPassthrough || value == validator.WorkloadVGPU) {
			reasons = append(reasons, key+" is "+value)
		}
	}
	if len(reasons) == 0 {
		return ""
	}
	return slices.Min(reasons)
}
