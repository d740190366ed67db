//go:build linux && cgo

package node_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/NVIDIA/go-nvml/pkg/nvml"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/node/check"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/monitor"
)

// watch steps a Watcher through time.
type watch struct {
	*machine
	watcher *monitor.Watcher
	node    corev1.Node
	now     time.Time
	faults  []driver.Xid
}

func newWatch(t *testing.T) *watch {
	m := newMachine(t, 1)
	host := driver.Host{Root: m.root, Mount: m.path("host")}
	return &watch{machine: m, now: time.Now(), watcher: &monitor.Watcher{
		Machine: m.hardware(host, m.env), Judge: check.Judge{Host: host, WholeNode: true},
		Timeout: time.Minute, DriverDeadline: 20 * time.Minute,
	}}
}

// after assesses some minutes later, and checks the condition, given as "Status Reason message".
func (w *watch) after(minutes time.Duration, want string) *monitor.Assessment {
	w.t.Helper()
	w.now = w.now.Add(minutes * time.Minute)
	a := w.watcher.Assess(w.t.Context(), &w.node, w.faults, w.now)
	w.faults = a.Faults
	condition := a.Condition()
	if got := string(condition.Status) + " " + condition.Reason + " " + condition.Message; !strings.HasPrefix(got, want) {
		w.t.Errorf("the condition is %q, want %q", got, want)
	}
	if w.contexts.Load() != 0 {
		w.t.Error("the monitor made a CUDA context")
	}
	return a
}

func (w *watch) holdsNVML(want bool) {
	w.t.Helper()
	if got := w.sessions.Load(); got != int32(oneIf(want)) {
		w.t.Errorf("%d NVML sessions are open", got)
	}
}

func TestXidsAreJudgedByWhoIsToBlame(t *testing.T) {
	for want, codes := range map[string][]uint64{
		"False GPUFault":  {46, 48, 54, 62, 64, 74, 79, 95, 110, 119, 120, 136, 140, 143, 151, 155, 156, 158},
		"True GPUHealthy": {8, 11, 13, 25, 31, 32, 43, 45, 68, 69},
		"True GPUWarning": {63, 92, 94, 109, 144, 150, 154, 999},
	} {
		for _, code := range codes {
			w := newWatch(t)
			w.after(0, "True GPUHealthy")
			w.logXid(code)
			if urgent := w.watcher.Listen(t.Context()); urgent == (want == "True GPUHealthy") {
				t.Errorf("Xid %d: urgent is %t", code, urgent)
			}
			w.after(0, want)
		}
	}
	w := newWatch(t)
	w.watcher.Judge.Xids = check.XidPolicy{Fatal: []int{109}, Ignored: []int{119}}
	w.after(0, "True")
	w.logXid(119)
	w.after(0, "True GPUHealthy")
	w.logXid(109)
	w.after(0, "False")
}

func TestAFatalXidCountsUntilTheGPUIsReset(t *testing.T) {
	w := newWatch(t)
	w.after(0, "True")
	w.holdsNVML(true)
	w.logXid(119)
	w.after(0, "False GPUFault GPU 0: the driver logged Xid 119")
	w.holdsNVML(false)
	w.after(60, "False")
	w.cards[0].recovery = 1
	w.after(1, "False")
	w.holdsNVML(false)
	w.cards[0].recovery = 0
	w.after(1, "True")
	w.holdsNVML(true)
}

func TestLastingWarningsFail(t *testing.T) {
	for _, set := range []func(*card){func(c *card) { c.clockReasons = 0x48 }, func(c *card) { c.fabric.State = 2 }} {
		w := newWatch(t)
		healthy := *w.cards[0]
		w.change(set)
		w.after(0, "True GPUWarning")
		*w.cards[0] = healthy
		w.after(9, "True GPUHealthy")
		w.change(set)
		w.after(1, "True GPUWarning")
		w.after(9, "True GPUWarning")
		w.after(1, "False")
	}
	w := newWatch(t)
	w.cards[0].clockReasons = 0x20
	w.after(0, "True GPUWarning")
	w.after(600, "True GPUWarning")
}

func TestTheDriverIsLetGoOfDuringAPause(t *testing.T) {
	for key, value := range map[string]string{
		"nvidia.com/gpu.deploy.device-plugin": "paused-for-driver-upgrade",
		"nvidia.com/gpu.deploy.client":        "true_paused-for-mig-change",
		"nvidia.com/mig.config.state":         "pending",
		"nvidia.com/gpu.workload.config":      "vm-passthrough",
	} {
		w := newWatch(t)
		w.after(0, "True")
		w.node.Labels = map[string]string{key: value}
		w.after(600, "Unknown GPUMonitorPaused")
		w.holdsNVML(false)
		w.node.Labels[key] = "true"
		w.after(1, "True")
	}
}

func TestAnAbsentDriverHasADeadline(t *testing.T) {
	for _, answer := range []nvml.Return{
		nvml.ERROR_DRIVER_NOT_LOADED,
		nvml.ERROR_LIBRARY_NOT_FOUND,
		nvml.ERROR_LIB_RM_VERSION_MISMATCH,
	} {
		w := newWatch(t)
		w.initAnswer = answer
		w.after(0, "Unknown GPUNotTested")
		w.after(19, "Unknown")
		w.after(1, "False")
		w.initAnswer = nvml.SUCCESS
		w.after(1, "True")
	}
}

func TestTheMonitorsOwnTroubleIsNoFault(t *testing.T) {
	w := newWatch(t)
	w.initAnswer = nvml.ERROR_LIBRARY_NOT_FOUND
	w.write("sys/module/nvidia/initstate", "live\n")
	w.after(0, "Unknown")
	w.after(600, "Unknown")

	w = newWatch(t)
	w.after(0, "True")
	must(t, w.watcher.Release(t.Context()))
	w.initAnswer = nvml.ERROR_LIB_RM_VERSION_MISMATCH
	if w.after(600, "Unknown").Restart == nil {
		t.Error("a library from before an upgrade calls for no restart")
	}

	w = newWatch(t)
	w.initAnswer = nvml.ERROR_LIB_RM_VERSION_MISMATCH
	w.after(0, "Unknown")
	w.write("host/usr/lib64/libnvidia-ml.so.1", "the right library, installed late")
	if w.after(600, "Unknown").Restart == nil {
		t.Error("a library that came later calls for no restart")
	}

	w = newWatch(t)
	w.nvmlHangs = true
	w.watcher.Timeout = 10 * time.Millisecond
	if w.after(0, "Unknown").Restart == nil {
		t.Error("a hung driver calls for no restart")
	}
}

func TestAFailingValidationReachesTheCondition(t *testing.T) {
	w := newWatch(t)
	line := "willrun-node validate gdrcopy -o " + w.path("host/run/nvidia/validations")
	w.expect(line, 1)
	w.after(0, "Unknown GPUNotTested gdrcopy-validation fails: the kernel module gdrdrv is not loaded")
	w.after(20, "False")
	w.write("sys/module/gdrdrv/initstate", "live\n")
	w.expect(line, 0)
	w.after(1, "True")

	must(t, os.RemoveAll(w.path("sys/module")))
	w.expect(line, 1)
	w.after(60, "True")
}
