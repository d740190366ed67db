//go:build linux && cgo

package driver

import (
	"cmp"
	"encoding/binary"

	"github.com/NVIDIA/go-nvml/pkg/nvml"
)

// reader fills in the facts of one GPU. A call that fails leaves its fact unknown: healthy GPUs refuse many.
type reader struct {
	*handle
	facts *Facts
}

// ok reports whether a call succeeded, and keeps the first answer that says the GPU itself is in trouble.
func (r reader) ok(ret nvml.Return) bool {
	r.facts.Err = cmp.Or(r.facts.Err, faultOf(ret))
	return ret == nvml.SUCCESS
}

func (r reader) read() {
	facts := r.facts
	facts.Usage = r.usage(r.Device)
	facts.Link = r.link()
	facts.RecoveryAction = r.field(nvml.FI_DEV_GET_GPU_RECOVERY_ACTION, 0)
	r.readSlices()
	r.readECC()
	r.readRepairs()
	r.readNVLinks()
	r.readFabric()

	if ret := r.infoROM(); r.ok(ret) || ret == nvml.ERROR_CORRUPTED_INFOROM {
		facts.InfoROMCorrupt = new(ret != nvml.SUCCESS)
	}
	clockReasons := r.GetCurrentClocksThrottleReasons
	if r.has("nvmlDeviceGetCurrentClocksEventReasons") {
		clockReasons = r.GetCurrentClocksEventReasons
	}
	if reasons, ret := clockReasons(); r.ok(ret) {
		facts.ClockReasons = &reasons
	}
	if replays, ret := r.GetPcieReplayCounter(); r.ok(ret) {
		facts.PCIeReplays = new(uint64(replays))
	}
}

// field returns a whole-number field, or nil. The scope is a link's number where the field is about one.
func (r reader) field(id uint32, scope int) *uint64 {
	values := []nvml.FieldValue{{FieldId: id, ScopeId: uint32(scope)}}
	if !r.ok(r.GetFieldValues(values)) || !r.ok(nvml.Return(values[0].NvmlReturn)) {
		return nil
	}
	// The value is a union, and the bytes past its member are not defined.
	switch value := values[0]; nvml.ValueType(value.ValueType) {
	case nvml.VALUE_TYPE_UNSIGNED_INT, nvml.VALUE_TYPE_SIGNED_INT:
		return new(uint64(binary.NativeEndian.Uint32(value.Value[:])))
	case nvml.VALUE_TYPE_UNSIGNED_LONG, nvml.VALUE_TYPE_UNSIGNED_LONG_LONG, nvml.VALUE_TYPE_SIGNED_LONG_LONG:
		return new(binary.NativeEndian.Uint64(value.Value[:]))
	}
	return nil
}

func (r reader) usage(device nvml.Device) Usage {
	var usage Usage
	if processes, ret := device.GetComputeRunningProcesses(); r.ok(ret) {
		usage.Processes = len(processes)
	}
	// The older call counts what the driver reserves for itself as used.
	if r.has("nvmlDeviceGetMemoryInfo_v2") {
		if memory, ret := device.GetMemoryInfo_v2(); r.ok(ret) {
			usage.Memory = memory.Used
		}
	}
	return usage
}

func (h *handle) link() Link {
	known := func(value int, ret nvml.Return) int {
		if ret != nvml.SUCCESS {
			return 0
		}
		return value
	}
	return Link{
		Generation: known(h.GetCurrPcieLinkGeneration()), Width: known(h.GetCurrPcieLinkWidth()),
		MaxGeneration: known(h.GetMaxPcieLinkGeneration()), MaxWidth: known(h.GetMaxPcieLinkWidth()),
	}
}

func (r reader) readSlices() {
	if !r.has("nvmlDeviceGetMigMode") {
		return
	}
	if mode, _, ret := r.GetMigMode(); !r.ok(ret) || mode != nvml.DEVICE_MIG_ENABLE {
		return
	}
	r.facts.MIG = true
	maxSlices, _ := r.GetMaxMigDeviceCount()
	for i := range maxSlices {
		device, ret := r.GetMigDeviceHandleByIndex(i)
		if !r.ok(ret) {
			continue
		}
		if uuid, ret := device.GetUUID(); r.ok(ret) {
			name, _ := device.GetName()
			r.facts.Slices = append(r.facts.Slices, Slice{UUID: uuid, Name: name, Usage: r.usage(device)})
		}
	}
}

func (r reader) readECC() {
	if count, ret := r.GetTotalEccErrors(nvml.MEMORY_ERROR_TYPE_UNCORRECTED, nvml.VOLATILE_ECC); r.ok(ret) {
		ecc := &ECC{Uncorrected: count}
		ecc.Corrected, _ = r.GetTotalEccErrors(nvml.MEMORY_ERROR_TYPE_CORRECTED, nvml.VOLATILE_ECC)
		ecc.LifetimeUncorrected, _ = r.GetTotalEccErrors(nvml.MEMORY_ERROR_TYPE_UNCORRECTED, nvml.AGGREGATE_ECC)
		r.facts.ECC = ecc
	}
	if r.has("nvmlDeviceGetSramEccErrorStatus") {
		if status, ret := r.GetSramEccErrorStatus(); r.ok(ret) {
			r.facts.SRAMWornOut = new(status.BThresholdExceeded != 0)
		}
	}
}

func (r reader) readRepairs() {
	if r.has("nvmlDeviceGetUnrepairableMemoryFlag_v1") {
		if status, ret := r.GetUnrepairableMemoryFlag_v1(); r.ok(ret) {
			r.facts.Unrepairable = new(status.BUnrepairableMemory != 0)
		}
	}
	if r.has("nvmlDeviceGetRemappedRows") {
		if corrected, uncorrected, pending, failed, ret := r.GetRemappedRows(); r.ok(ret) {
			r.facts.Rows = &RemappedRows{Corrected: corrected, Uncorrected: uncorrected, Pending: pending, Failed: failed}
		}
	}
	if pending, ret := r.GetRetiredPagesPendingStatus(); r.ok(ret) {
		single, _ := r.GetRetiredPages(nvml.PAGE_RETIREMENT_CAUSE_MULTIPLE_SINGLE_BIT_ECC_ERRORS)
		double, _ := r.GetRetiredPages(nvml.PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR)
		r.facts.Pages = &RetiredPages{
			SingleBit: len(single), DoubleBit: len(double), Pending: pending == nvml.FEATURE_ENABLED,
		}
	}
}

func (r reader) readNVLinks() {
	var links NVLinks
	for link := range nvml.NVLINK_MAX_LINKS {
		state, ret := r.GetNvLinkState(link)
		if !r.ok(ret) {
			continue
		}
		if state != nvml.FEATURE_ENABLED && !r.asleep(link) {
			links.Down++
			continue
		}
		links.Up++
		if links.Up == 1 && r.has("nvmlDeviceGetNvLinkRemoteDeviceType") {
			remote, ret := r.GetNvLinkRemoteDeviceType(link)
			links.Switched = r.ok(ret) && remote == nvml.NVLINK_DEVICE_TYPE_SWITCH
		}
		if errors := r.field(nvml.FI_DEV_NVLINK_ERROR_DL_CRC, link); errors != nil {
			links.CRCErrors += *errors
		}
	}
	if links.Up+links.Down > 0 {
		r.facts.NVLinks = &links
	}
}

// asleep reports whether a link only saves power.
func (r reader) asleep(link int) bool {
	state := r.field(nvml.FI_DEV_NVLINK_GET_STATE, link)
	return state != nil && *state == nvml.NVLINK_STATE_SLEEP
}

func (r reader) readFabric() {
	if !r.has("nvmlDeviceGetGpuFabricInfo") {
		return
	}
	info, ret := r.GetGpuFabricInfo()
	if !r.ok(ret) || info.State == nvml.GPU_FABRIC_STATE_NOT_SUPPORTED {
		return
	}
	fabric := &Fabric{State: FabricState(info.State)}
	r.facts.Fabric = fabric
	// The status means something only once the registration is complete.
	if fabric.State != FabricComplete {
		return
	}
	if status := nvml.Return(info.Status); status != nvml.SUCCESS && status != nvml.ERROR_NOT_SUPPORTED {
		fabric.Err = errorOf(status)
	}
	if r.has("nvmlDeviceGetGpuFabricInfoV") {
		if info, ret := r.GetGpuFabricInfoV().V2(); r.ok(ret) {
			fabric.Health = info.HealthMask
		}
	}
}
