//go:build linux && cgo

package node_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/NVIDIA/go-nvml/pkg/nvml"

	"github.com/willrun/willrun/internal/node/check"
	"github.com/willrun/willrun/internal/node/driver"
)

const checkCommand = "willrun-node check"

func TestHealthyGPUsPass(t *testing.T) {
	m := newMachine(t, 2)
	m.expect(checkCommand, 0, "GPU 1 Fake GPU 0000:01:00.0 GPU-0001", "passed: no fault was found on 2 devices")
	if got := m.read("termination-log"); got != "passed: no fault was found on 2 devices\n" {
		t.Errorf("the termination message is %q", got)
	}

	_, output := m.run(t.Context(), checkCommand+" -o json")
	var report check.Report
	must(t, json.Unmarshal([]byte(output), &report))
	var skipped []string
	for subject, result := range report.All() {
		if result.Status != check.Passed {
			skipped = append(skipped, subject.Label+" "+result.Test)
		}
	}
	if got := strings.Join(skipped, ", "); got != "GPU 0 nvlink, GPU 0 fabric, GPU 1 nvlink, GPU 1 fabric" {
		t.Errorf("these did not pass: %s", got)
	}
}

func TestEachFactIsJudged(t *testing.T) {
	fabric := func(state uint8, status nvml.Return) nvml.GpuFabricInfo {
		return nvml.GpuFabricInfo{State: state, Status: uint32(status)}
	}
	for _, c := range []struct {
		card card
		want string
	}{
		{card{handle: nvml.ERROR_GPU_IS_LOST}, "reachable failed the GPU has fallen off the bus"},
		{card{answer: nvml.ERROR_GPU_IS_LOST}, "reachable failed the GPU has fallen off the bus"},
		{card{answer: nvml.ERROR_RESET_REQUIRED}, "reachable failed the GPU needs a reset"},
		{card{handle: nvml.ERROR_INSUFFICIENT_POWER}, "reachable failed the GPU's power cables"},
		{card{answer: nvml.ERROR_NOT_SUPPORTED, uncorrected: 9, recovery: 1}, "ecc skipped"},
		{card{recovery: 1}, "recovery failed the driver asks for a GPU reset"},
		{card{recovery: 2}, "recovery failed the driver asks for a reboot"},
		{card{recovery: 3}, "recovery failed"},
		{card{recovery: 4}, "recovery failed"},
		{card{recovery: 5}, "recovery warned"},
		{card{uncorrected: 2}, "ecc failed 2 uncorrectable ECC errors"},
		{card{lifetime: 7, corrected: 50_000}, "ecc passed no uncorrectable error since the driver was loaded (7 in"},
		{card{sramWornOut: true}, "ecc failed uncorrectable SRAM"},
		{card{unrepairable: true}, "memory-repair failed"},
		{card{repairFailed: true}, "memory-repair failed a bad memory row could not"},
		{card{repairPending: true}, "memory-repair failed a bad memory row is waiting"},
		{card{repairs: 511}, "memory-repair passed 511 rows"},
		{card{repairs: 512}, "memory-repair warned"},
		{card{older: true, repairPending: true}, "memory-repair failed a bad memory page"},
		{card{older: true, repairs: 15}, "memory-repair passed 15 pages"},
		{card{older: true, repairs: 62}, "memory-repair warned"},
		{card{older: true, repairs: 63}, "memory-repair failed 63"},
		{card{corruptInfoROM: true}, "inforom warned"},
		{card{clockReasons: 0x8}, "clocks warned"},
		{card{clockReasons: 0x20}, "clocks warned the driver"},
		{card{clockReasons: 0x48}, "clocks warned the hardware has at least halved the clocks because of heat"},
		{card{clockReasons: 0x88}, "clocks warned the power brake"},
		{card{clockReasons: 0x117}, "clocks passed"},
		{card{replays: 1e6}, "pcie-replays passed"},
		{card{linksDown: 12}, "nvlink passed 0 of 12"},
		{card{fabric: fabric(1, nvml.ERROR_UNKNOWN)}, "fabric skipped"},
		{card{fabric: fabric(2, nvml.ERROR_UNKNOWN)}, "fabric warned"},
		{card{fabric: fabric(3, nvml.SUCCESS)}, "fabric passed"},
		{card{fabric: fabric(3, nvml.ERROR_TIMEOUT)}, "fabric failed"},
	} {
		t.Run(c.want, func(t *testing.T) {
			m := newMachine(t, 1)
			m.change(func(first *card) { c.card.uuid, c.card.device = first.uuid, first.device; *first = c.card })
			m.expect(checkCommand+" --no-load", int(oneIf(strings.Contains(c.want, " failed"))), c.want)
		})
	}
}

func TestFabricHealthIsDecodedByField(t *testing.T) {
	statuses := map[uint32]check.Status{0x80: "passed", 0x1aa: "passed", 0xa9: "warned", 0xa6: "warned", 0x9a: "failed"}
	for mask, want := range statuses {
		state := &driver.State{GPUs: []driver.Facts{{Fabric: &driver.Fabric{State: driver.FabricComplete, Health: mask}}}}
		judge := check.Judge{Host: driver.Host{Root: t.TempDir()}}
		if got := judge.Facts(state, nil).Status(); got != want {
			t.Errorf("mask %#x: %s, want %s", mask, got, want)
		}
	}
}

func TestNVLinksAreComparedWithPeers(t *testing.T) {
	for _, c := range []struct {
		up, asleep      int
		switched, older bool
		want            string
	}{
		{up: 11, want: "nvlink failed only 11 NVLinks are up, and a GPU of the same model has 12"},
		{up: 0, switched: true, want: "nvlink failed"},
		{up: 0, want: "nvlink warned"},
		{up: 11, older: true, want: "nvlink warned"},
		{up: 2, asleep: 10, switched: true, want: "passed: no fault"},
	} {
		m := newMachine(t, 2)
		first, peer := m.cards[0], m.cards[1]
		first.linksUp, first.linksAsleep, first.linksDown, first.older = c.up, c.asleep, 12-c.up-c.asleep, c.older
		peer.linksUp, peer.switched = 12, c.switched
		m.expect(checkCommand+" --no-load", int(oneIf(strings.Contains(c.want, " failed"))), c.want)
	}
}

func TestLoadTests(t *testing.T) {
	for _, c := range []struct {
		card   card
		status int
		want   string
	}{
		{card{cuda: cudaFaults{stuckBit: true}}, 1,
			"memory failed 1 memory cell of 16 bytes read back wrong, the first at offset 0x1230"},
		{card{cuda: cudaFaults{aliased: true}}, 1, "memory failed"},
		{card{cuda: cudaFaults{deadVerify: true}}, 1, "memory failed the GPU noticed 0 of 1024"},
		{card{cuda: cudaFaults{badCore: driver.Iterate}}, 1, "arithmetic failed 4 wrong results, on multiprocessor 2"},
		{card{cuda: cudaFaults{badCore: driver.Multiply}}, 1, "tensor-cores failed 4 wrong results, on multiprocessor 2"},
		{card{cuda: cudaFaults{idleCore: true}}, 0, "arithmetic warned exact, but only 3 of 4"},
		{card{cuda: cudaFaults{corruptsHost: true}}, 1, "host-copy failed"},
		{card{cuda: cudaFaults{corruptsPeer: true}}, 1, "peer-copy failed data copied to GPU 1 arrived changed"},
		{card{cuda: cudaFaults{noPeers: true}}, 0, "peer-copy skipped it has no direct path"},
		{card{cuda: cudaFaults{runCode: driver.CUDAECCUncorrectable}}, 1, "arithmetic failed cuLaunchKernel"},
		{card{cuda: cudaFaults{runCode: driver.CUDAInvalidPTX}}, 3, "untested: GPU 0: cuLaunchKernel"},
		{card{cuda: cudaFaults{openCode: driver.CUDADeviceUnavailable}}, 3, "the GPU is in use"},
		{card{cuda: cudaFaults{hidden: true}}, 3, "NVML shows it, and CUDA does not"},
		{card{cuda: cudaFaults{mps: true}}, 3, "memory skipped it is shared through MPS"},
		{card{older: true}, 0, "tensor-cores skipped"},
		{card{slowMemory: true}, 0, "memory-bandwidth warned"},
		{card{slowLink: true}, 0, "host-copy warned"},
		{card{slowLink: true, narrowLink: true}, 0, "under load the link is generation 1 x1"},
		{card{uncorrected: 1}, 1, "memory skipped it has failed already"},
		{card{handle: nvml.ERROR_UNKNOWN}, 3, "reachable skipped NVML error 999"},
		{card{mig: true}, 3, "MIG is on, and there is no instance"},
	} {
		t.Run(c.want, func(t *testing.T) {
			m := newMachine(t, 2)
			m.change(func(first *card) { c.card.uuid, c.card.device = first.uuid, first.device; *first = c.card })
			m.expect(checkCommand, c.status, c.want, "memory passed")
		})
	}
}

func TestWhatTheLoadBringsOut(t *testing.T) {
	for want, during := range map[string]func(*machine){
		"ecc failed":                          func(m *machine) { m.change(func(c *card) { c.uncorrected = 1 }) },
		"ecc warned corrected ECC errors are": func(m *machine) { m.change(func(c *card) { c.corrected = 1e9 }) },
		"pcie-replays warned":                 func(m *machine) { m.change(func(c *card) { c.replays = 1e6 }) },
		"nvlink warned NVLink CRC":            func(m *machine) { m.change(func(c *card) { c.crcErrors = 1e9 }) },
		"xid failed the driver logged Xid 48": func(m *machine) { m.logXid(48); m.logXid(45) },
		"xid warned the driver logged Xid 94": func(m *machine) { m.logXid(94) },
		"xid passed":                          func(m *machine) { m.logXid(31) },
	} {
		m := newMachine(t, 1)
		m.cards[0].linksUp = 1
		m.cards[0].cuda.onRun = sync.OnceFunc(func() { during(m) })
		m.expect(checkCommand, int(oneIf(strings.Contains(want, " failed"))), want)
	}
}

func TestABusyGPUIsNotTouchedUnlessForced(t *testing.T) {
	for _, busy := range []func(*card){func(c *card) { c.processes = 1 }, func(c *card) { c.usedMemory = 1 << 30 }} {
		m := newMachine(t, 1)
		m.change(busy)
		m.expect(checkCommand, 3, "memory skipped it is busy")
		m.expect(checkCommand+" --allow-untested", 0, "untested: GPU 0: it is busy")
		if m.contexts.Load() != 0 {
			t.Error("a context was made on a busy GPU")
		}
		m.expect(checkCommand+" --force", 0, "memory passed")
		m.cards[0].uncorrected = 1
		m.expect(checkCommand+" --allow-untested", 1)
	}
}

func TestWithoutADriverNothingIsHealthy(t *testing.T) {
	for _, c := range []struct {
		set    func(*machine)
		status int
		want   string
	}{
		{func(m *machine) { m.initAnswer = nvml.ERROR_LIBRARY_NOT_FOUND }, 3, "install the NVIDIA driver"},
		{func(m *machine) { m.initAnswer = nvml.ERROR_DRIVER_NOT_LOADED }, 3, "not loaded"},
		{func(m *machine) { m.initAnswer = nvml.ERROR_LIB_RM_VERSION_MISMATCH }, 1, "reboot"},
		{func(m *machine) {
			m.cards[0].handle = nvml.ERROR_NO_PERMISSION
			m.env["KUBERNETES_SERVICE_HOST"] = "x"
		}, 3, "shows no GPU"},
		{func(m *machine) { m.noCUDA = true }, 3, "starting CUDA"},
		{func(m *machine) { m.cudaInitCode = driver.CUDASystemNotReady }, 3, "nvidia-fabricmanager"},
		{func(m *machine) { m.env["CUDA_VISIBLE_DEVICES"] = "" }, 3, "leaves no GPU"},
		{func(m *machine) { m.cards[0].mig = true }, 3, "untested: GPU 0: MIG is on"},
	} {
		m := newMachine(t, 1)
		c.set(m)
		m.expect(checkCommand, c.status, c.want)
	}
}

func TestAnOldDriverIsAskedOnlyWhatItHas(t *testing.T) {
	m := newMachine(t, 1)
	d := m.cards[0].device
	m.oldDriver = true
	m.cards[0].linksUp = 1
	d.GetMemoryBusWidthFunc = nil
	d.GetMemoryInfo_v2Func = nil
	d.GetMigModeFunc = nil
	d.GetSramEccErrorStatusFunc = nil
	d.GetRemappedRowsFunc = nil
	d.GetUnrepairableMemoryFlag_v1Func = nil
	d.GetCurrentClocksEventReasonsFunc = nil
	d.GetGpuFabricInfoFunc = nil
	d.GetNvLinkRemoteDeviceTypeFunc = nil
	m.expect(checkCommand, 0, "clocks passed", "memory-bandwidth skipped")
}

func TestAHungDriverEndsInATimeout(t *testing.T) {
	m := newMachine(t, 1)
	m.cards[0].cuda.hangs = true
	m.expect(checkCommand+" --timeout 300ms", 3, "the driver did not answer within 300ms")
	m = newMachine(t, 1)
	m.nvmlHangs = true
	m.expect(checkCommand+" --timeout 10ms", 3, "driver skipped the driver did not answer")
}

func TestMissingGPUs(t *testing.T) {
	for _, c := range []struct {
		about, model, driver string
		set                  func(m *machine, dir string)
		status               int
	}{
		{about: "bound to the driver", model: "0x2330", driver: "nvidia", status: 1},
		{about: "refused by the driver", model: "0x2330", status: 1},
		{about: "an old display card", model: "0x128b"},
		{about: "passed through", model: "0x2330", driver: "vfio-pci"},
		{"a virtual function", "0x2330", "nvidia", func(m *machine, dir string) { m.link(dir+"physfn", "..") }, 0},
		{"excluded", "0x2330", "nvidia", func(m *machine, _ string) { m.excluded = 1 }, 0},
		{"another pod's", "0x2330", "nvidia", func(m *machine, _ string) { m.env["KUBERNETES_SERVICE_HOST"] = "x" }, 0},
		{"another job's", "0x2330", "nvidia", func(m *machine, _ string) { must(t, os.Remove(m.path("dev/nvidia1"))) }, 0},
	} {
		t.Run(c.about, func(t *testing.T) {
			m := newMachine(t, 1)
			dir := m.addToBus(1, c.model, c.driver)
			if c.set != nil {
				c.set(m, dir)
			}
			want := []string{"gpu-count passed", "1 of the 2 GPUs on the PCI bus, and not 0000:01:00.0"}[c.status]
			m.expect(checkCommand+" --no-load", c.status, want)
		})
	}
	newMachine(t, 2).expect(checkCommand+" --no-load --expect-gpus 8", 1, "2 GPUs, not the expected 8")
}

func TestOnlyOwnGPUsAreJudged(t *testing.T) {
	for _, variable := range []string{"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES"} {
		m := newMachine(t, 3)
		m.cards[0].uncorrected = 1
		m.cards[1].handle = nvml.ERROR_GPU_IS_LOST
		m.env[variable] = "GPU-0002"
		m.expect(checkCommand, 0, "no fault was found on 1 device")
	}
	m := newMachine(t, 2)
	m.cards[0].handle = nvml.ERROR_GPU_IS_LOST
	m.env["NVIDIA_VISIBLE_DEVICES"] = "GPU-0000,GPU-0001"
	m.expect(checkCommand+" --no-load", 1, "fallen off the bus")
}

func TestEveryMIGSliceIsTested(t *testing.T) {
	m := newMachine(t, 1)
	parent := m.cards[0]
	parent.mig, parent.slowMemory, parent.processes = true, true, 1
	for i := range 3 {
		parent.slices = append(parent.slices, &card{uuid: fmt.Sprint("MIG-slice", i)})
	}
	m.expect(checkCommand, 0, "GPU 0 slice 2", "passed: no fault")
	parent.slices[1].processes = 1
	m.expect(checkCommand, 3, "untested: GPU 0 slice 1: it is busy")
	parent.slices[2].cuda.badCore = driver.Iterate
	m.expect(checkCommand, 1, "failed: GPU 0 slice 2: 4 wrong results")
}

// onThirdPass arranges for something to happen in the course of a soak.
func onThirdPass(m *machine, do func()) {
	const kernelsInAPass = 10
	runs := 0
	m.cards[0].cuda.onRun = func() {
		runs++
		if runs == 2*kernelsInAPass+1 {
			do()
		}
	}
}

func TestASoakStopsAtAFault(t *testing.T) {
	m := newMachine(t, 1)
	onThirdPass(m, func() { m.change(func(c *card) { c.uncorrected = 1 }) })
	m.expect(checkCommand+" --duration 1h", 1, "pass 1,", "ecc failed")
}

func TestAnInterruptedSoakHasNotPassed(t *testing.T) {
	m := newMachine(t, 1)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	onThirdPass(m, interrupt)
	status, output := m.run(ctx, checkCommand+" --duration 1h")
	if status != 3 || !strings.Contains(output, "interrupted") {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestWrongCalls(t *testing.T) {
	for _, line := range []string{
		"check -o yaml", "check extra", "check --timeout 0", "check --no-load --force", "chek", "monitor",
		"validate", "validate kuda", "validate plugin", "validate metrics -n a",
	} {
		newMachine(t, 0).expect("willrun-node "+line, 2, "--help")
	}
}
