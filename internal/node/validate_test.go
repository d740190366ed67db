//go:build linux && cgo

package node_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/node/driver"
)

// newNode returns a machine with the variables and mounts of a validator's container.
func newNode(t *testing.T) *machine {
	m := newMachine(t, 1)
	m.env["OUTPUT_DIR"] = m.path("status")
	m.env["DRIVER_INSTALL_DIR_CTR_PATH"] = m.path("driver")
	m.env["SLEEP_INTERVAL_SECONDS"] = "0.02"
	m.write("proc/devices", "Character devices:\n195 nvidia\n195 nvidiactl\n510 nvidia-uvm\n237 nvidia-caps\n")
	m.write("proc/driver/nvidia-caps/mig-minors", "config 1\ngpu0/gi0/access 3\ngpu1/gi0/access 138\n")
	m.write("host-dev-char/1:3", "")
	for _, name := range []string{"nvidiactl", "nvidia-modeset", "nvidia-uvm", "nvidia-uvm-tools"} {
		m.write("host/dev/"+name, "")
	}
	for _, module := range []string{"nvidia", "nvidia_uvm"} {
		m.write("sys/module/"+module+"/initstate", "live\n")
	}
	return m
}

func (m *machine) script(name, body string) { m.write(name, "#!/bin/sh\n"+body+"\n") }

// validate runs a validation as the operator does, and checks that its status file follows the outcome.
func (m *machine) validate(component string, want int, mentions ...string) {
	m.t.Helper()
	m.env["COMPONENT"] = component
	m.write("status/"+component+"-ready", "stale")
	m.expect("nvidia-validator", want, mentions...)
	if content := m.read("status/" + component + "-ready"); content == "stale" || (content == "absent") != (want != 0) {
		m.t.Errorf("%s-ready is %q", component, content)
	}
}

func (m *machine) hasFile(name, want string) {
	m.t.Helper()
	if got := m.read(name); got != want {
		m.t.Errorf("%s is %q, want %q", name, got, want)
	}
}

func TestHostDriver(t *testing.T) {
	m := newNode(t)
	m.script("host/opt/bin/nvidia-smi", "exit 0")
	for range 2 {
		m.validate("driver", 0)
	}
	m.hasFile("status/driver-ready", "IS_HOST_DRIVER=true\nNVIDIA_DRIVER_ROOT=/\nDRIVER_ROOT_CTR_PATH=/host\n"+
		"NVIDIA_DEV_ROOT=/\nDEV_ROOT_CTR_PATH=/host\n")

	entries, err := os.ReadDir(m.path("host-dev-char"))
	must(t, err)
	var links []string
	for _, entry := range entries {
		target, _ := os.Readlink(m.path("host-dev-char/" + entry.Name()))
		links = append(links, entry.Name()+target)
	}
	const want = "[195:0/dev/nvidia0 195:254/dev/nvidia-modeset 195:255/dev/nvidiactl 1:3 " +
		"237:1/dev/nvidia-caps/nvidia-cap1 " +
		"237:3/dev/nvidia-caps/nvidia-cap3 510:0/dev/nvidia-uvm 510:1/dev/nvidia-uvm-tools]"
	if fmt.Sprint(links) != want {
		t.Errorf("the links are %v", links)
	}
}

func TestDriverReadyIsSafeToSource(t *testing.T) {
	m := newNode(t)
	m.script("host/usr/bin/nvidia-smi", "exit 0")
	m.env["HOST_ROOT"] = "/my root/$HOME"
	m.validate("driver", 0)
	source := exec.Command("sh", "-c", `. "$0"; printf %s "$NVIDIA_DRIVER_ROOT"`, m.path("status/driver-ready"))
	output, err := source.Output()
	if err != nil || string(output) != m.env["HOST_ROOT"] {
		t.Errorf("the shell read %q: %v", output, err)
	}
}

func TestHealthAndLinksNeverHoldBackTheDriver(t *testing.T) {
	for _, body := range []string{"exit 14", "exit 15", "echo Unable to determine the device handle for GPU1; exit 255"} {
		m := newNode(t)
		m.cards[0].uncorrected = 1
		m.script("host/usr/bin/nvidia-smi", body)
		must(t, os.RemoveAll(m.path("host-dev-char")))
		m.validate("driver", 0, "reports a fault of a GPU", "device links are incomplete")
	}
}

func TestDriverSettings(t *testing.T) {
	m := newNode(t)
	m.script("host/odd/nvidia-smi", `test "$1" = --version`)
	m.validate("driver", 1, "no nvidia-smi in /usr/bin, /usr/sbin")
	m.env["NVIDIA_SMI_DIRS"] = "/odd"
	m.validate("driver", 1, "/odd/nvidia-smi: exit status 1")
	m.env["DRIVER_VALIDATION_SKIP_GPU_INIT"], m.env["DISABLE_DEV_CHAR_SYMLINK_CREATION"] = "true", "true"
	m.validate("driver", 0)
	if _, err := os.Lstat(m.path("host-dev-char/195:0")); err == nil {
		t.Error("a link was made")
	}

	m = newNode(t)
	m.write("host/usr/lib/wsl/lib/nvidia-smi", "not run")
	m.validate("driver", 0)

	m.env["WITH_WAIT"] = "maybe"
	m.expect("nvidia-validator", 2, "WITH_WAIT is not a valid bool")
}

func TestToolkit(t *testing.T) {
	m := newNode(t)
	t.Setenv("PATH", m.path("bin"))
	m.validate("toolkit", 1, "put no nvidia-smi into this container", "operator.runtimeClass")
	if !strings.Contains(m.read("termination-log"), "no nvidia-smi") ||
		!strings.Contains(m.read("status/toolkit-failed"), "no nvidia-smi") {
		t.Error("the cause was not left for the kubelet and the monitor")
	}
	m.script("bin/nvidia-smi", "echo Driver/library version mismatch; exit 18")
	m.validate("toolkit", 1, "version mismatch")
	m.script("bin/nvidia-smi", "exec /bin/sleep 600")
	m.expect("nvidia-validator --timeout 50ms", 1, "did not answer")
	m.script("bin/nvidia-smi", "exit 14")
	m.validate("toolkit", 0)
	m.hasFile("status/toolkit-ready", "")
	m.hasFile("status/toolkit-failed", "absent")
}

func TestModulesAreWaitedForUntilTheDeadline(t *testing.T) {
	for component, module := range map[string]string{
		"nvidia-fs": "nvidia_fs", "gdrcopy": "gdrdrv", "nvidia-peermem": "nvidia_peermem",
	} {
		m := newNode(t)
		m.env["WITH_WAIT"], m.env["VALIDATION_DEADLINE"] = "true", "50ms"
		m.write("sys/module/"+module+"/initstate", "coming\n")
		m.validate(component, 1, "gave up after 50ms: the kernel module "+module+" is not loaded")
		m.write("sys/module/"+module+"/initstate", "live\n")
		m.validate(component, 0)
	}
}

func TestAWaitEndsInSuccess(t *testing.T) {
	m := newNode(t)
	m.script("usr/local/nvidia/bin/nvidia-smi", `test -e "$0.tried" || { : >"$0.tried"; exit 9; }`)
	t.Setenv("PATH", m.path("bin"))
	m.env["WITH_WAIT"] = "true"
	m.validate("toolkit", 0, "waiting")
}

func TestCleanupSparesOtherPodsFiles(t *testing.T) {
	m := newNode(t)
	m.write("status/.driver-ctr-ready", "")
	m.write("status/toolkit-ready", "")
	m.expect("nvidia-validator -c cuda -r --with-workload=false", 0)
	m.hasFile("status/.driver-ctr-ready", "")
	m.hasFile("status/toolkit-ready", "absent")
	m.hasFile("status/cuda-ready", "")
}

func TestCUDAInThisContainer(t *testing.T) {
	for _, c := range []struct {
		set    func(*machine, *card)
		status int
		want   string
	}{
		{func(_ *machine, c *card) { c.processes = 3 }, 0, "passed"},
		{func(_ *machine, c *card) { c.cuda.openCode = driver.CUDAOutOfMemory }, 0, "untested"},
		{func(_ *machine, c *card) { c.cuda.runCode = driver.CUDAInvalidPTX }, 0, "untested"},
		{func(_ *machine, c *card) { c.mig = true }, 0, "MIG is on, and there is no instance"},
		{func(_ *machine, c *card) { c.cuda.badCore = driver.Iterate }, 1, "CUDA device 0 (Fake GPU): 4 wrong results"},
		{func(_ *machine, c *card) { c.cuda.hidden = true }, 1, "(100)"},
		{func(m *machine, _ *card) { m.cudaInitCode = driver.CUDASystemNotReady }, 1, "nvidia-fabricmanager"},
		{func(m *machine, _ *card) { m.cudaInitCode = driver.CUDACompatNotSupported }, 1, "forward compatibility"},
		{func(m *machine, _ *card) { m.noCUDA = true }, 1, "VALIDATOR_IMAGE"},
	} {
		m := newNode(t)
		c.set(m, m.cards[0])
		m.validate("cuda", c.status, c.want)
	}
}
