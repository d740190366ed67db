// Package monitor is the GPU monitor of one node: it watches the driver, and keeps the Node's condition, label,
// Events and metrics. It puts no load on a GPU, since a job may start at any moment.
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
	"github.com/willrun/willrun/validator"
)

// Watcher assesses a node's GPUs, again and again. It does not talk to the API server.
type Watcher struct {
	Machine driver.Machine
	Judge   check.Judge
	// Timeout bounds a call to the driver. DriverDeadline is how long a node may be without a working driver.
	Timeout, DriverDeadline time.Duration

	session driver.NVML
	// library is the path of the NVML that this process has loaded, and can never swap for another.
	// worked is set once a session has been opened on it.
	library string
	worked  bool
	last    *driver.State
	// newXids are the Xids that no assessment has included yet.
	newXids []driver.Xid
	// since is when each lasting warning was first seen.
	since map[finding]time.Time
}

// finding names a result across assessments.
type finding struct{ subject, test string }

// Assessment is the state of a node's GPUs at one moment.
type Assessment struct {
	Report *check.Report
	// Paused is set while others need the GPUs left alone.
	Paused bool
	// NewXids are the Xids since the last assessment. Faults are the fatal ones that still count, old and new.
	NewXids, Faults []driver.Xid
	// Restart, if set, is why this process must start afresh to see the GPUs again.
	Restart error
}

// Listen collects the Xids that the driver has logged, and reports whether one calls for an assessment now.
func (w *Watcher) Listen(ctx context.Context) bool {
	session := w.session
	if session == nil {
		return false
	}
	xids, err := driver.WithTimeout(ctx, w.Timeout, func() ([]driver.Xid, error) { return session.Xids(), nil })
	w.newXids = append(w.newXids, xids...)
	return err != nil || slices.ContainsFunc(xids, func(xid driver.Xid) bool {
		return w.Judge.Xids.Status(xid.Code) != check.Passed
	})
}

// Assess reads and judges the GPUs. faults are the fatal Xids on record since the node booted.
func (w *Watcher) Assess(ctx context.Context, node *corev1.Node, faults []driver.Xid, now time.Time) *Assessment {
	w.Listen(ctx)
	a := &Assessment{NewXids: w.newXids, Faults: slices.Clone(faults)}
	w.newXids = nil
	for _, xid := range a.NewXids {
		if w.Judge.Xids.Status(xid.Code) == check.Failed {
			a.Faults = withFaults(a.Faults, xid)
		}
	}

	if why := pauseReason(node); why != "" {
		a.Paused = true
		a.Report = check.NewReport(check.Result{
			Test: "driver", Status: check.Skipped, Untested: true, Message: "the GPUs are not watched while " + why,
		})
	} else if state, err := w.read(ctx); err != nil {
		a.Report = check.NewReport(w.withoutDriver(err, a))
	} else {
		a.Report = w.Judge.Facts(state, w.last)
		a.Faults = slices.DeleteFunc(a.Faults, func(xid driver.Xid) bool {
			wasReset := asksForRecovery(w.last, xid.GPU) == yes && asksForRecovery(state, xid.GPU) == no
			return wasReset && !slices.Contains(a.NewXids, xid)
		})
		w.last = state
		a.Report.Node.Results = append(a.Report.Node.Results, w.failedValidations(now)...)
	}
	w.Judge.AddXids(a.Report, slices.Concat(a.Faults, a.NewXids))
	w.escalate(a.Report, now)

	// A reset fails while NVML is open, and a GPU that was missing shows only in a new session.
	status := a.Report.Status()
	if a.Restart == nil && (a.Paused || status == check.Failed || status == check.Untested) {
		a.Restart = w.Release(ctx)
	}
	return a
}

// Release closes the NVML session until the next assessment.
func (w *Watcher) Release(ctx context.Context) error {
	session := w.session
	w.session = nil
	if session == nil {
		return nil
	}
	_, err := driver.WithTimeout(ctx, w.Timeout, func() (bool, error) { session.Close(); return true, nil })
	return err
}

func (w *Watcher) read(ctx context.Context) (state *driver.State, err error) {
	if w.session == nil {
		path := w.Machine.Host.NVMLPath()
		w.session, err = driver.WithTimeout(ctx, w.Timeout, w.Machine.OpenNVML)
		if w.library == "" && !errors.Is(err, driver.ErrNoLibrary) {
			w.library = path
		}
		if err != nil {
			return nil, err
		}
		w.worked = true
	}
	return driver.WithTimeout(ctx, w.Timeout, w.session.Read)
}

// withoutDriver judges an error of NVML as a whole. While a node starts or is upgraded, most are normal.
func (w *Watcher) withoutDriver(err error, a *Assessment) check.Result {
	result := check.Explain("driver", err)
	mismatch := errors.Is(err, driver.ErrVersionMismatch)
	// With the module loaded, a library that is not found is this pod's own problem.
	absent := (errors.Is(err, driver.ErrDriverNotLoaded) || errors.Is(err, driver.ErrNoLibrary)) &&
		!w.Machine.Host.HasModule("nvidia")
	devices, _ := w.Machine.Host.PCIDevices()
	switch {
	case errors.Is(err, driver.ErrHung), mismatch && (w.worked || w.library != w.Machine.Host.NVMLPath()):
		result.Status, result.Untested = check.Skipped, true
		a.Restart = err
	case mismatch, absent && slices.ContainsFunc(devices, func(d driver.PCIDevice) bool { return !d.PassedThrough() }):
		result.Status, result.Untested = check.Skipped, true
		result.FailAfter = w.DriverDeadline
	}
	return result
}

type answer int

const (
	unknown answer = iota
	yes
	no
)

// asksForRecovery tells whether the driver wants a GPU reset. A change from yes to no shows that it was reset.
func asksForRecovery(state *driver.State, uuid string) answer {
	if state == nil {
		return unknown
	}
	for _, facts := range state.GPUs {
		switch {
		case facts.UUID != uuid:
		case errors.Is(facts.Err, driver.ErrResetRequired), facts.RecoveryAction != nil && *facts.RecoveryAction != 0:
			return yes
		case facts.Err == nil && facts.RecoveryAction != nil:
			return no
		}
	}
	return unknown
}

// failedValidations returns the failures that "willrun-node validate" has left in the status folder, unless the
// validation has passed since.
func (w *Watcher) failedValidations(now time.Time) (results []check.Result) {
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
			results = append(results, check.Result{
				Test: name, Status: check.Skipped, Untested: true, FailAfter: w.DriverDeadline,
				Message: name + " fails: " + strings.TrimSpace(string(cause)),
			})
		}
	}
	return results
}

// escalate fails the results that have lasted longer than their FailAfter.
func (w *Watcher) escalate(report *check.Report, now time.Time) {
	since := map[finding]time.Time{}
	for subject, result := range report.All() {
		if result.FailAfter == 0 {
			continue
		}
		key := finding{subject.Label, result.Test}
		first, seen := w.since[key]
		if !seen {
			first = now
		}
		since[key] = first
		if now.Sub(first) >= result.FailAfter {
			result.Status, result.Untested = check.Failed, false
			result.Message += ", for over " + result.FailAfter.String()
		}
	}
	w.since = since
}

// pauseReason returns why the GPUs must be left alone, or "".
// The operator marks a node so for a driver upgrade or a MIG change, and both fail while any process holds NVML.
func pauseReason(node *corev1.Node) string {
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
