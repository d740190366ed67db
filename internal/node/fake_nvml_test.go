//go:build linux && cgo

package node_test

import (
	"encoding/binary"
	"errors"

	"github.com/NVIDIA/go-nvml/pkg/nvml"
	"github.com/NVIDIA/go-nvml/pkg/nvml/mock"
)

// card is the state of a fake GPU or MIG slice. Its zero value is a healthy, idle one without NVLink.
type card struct {
	uuid  string
	older bool // A Volta: it retires pages, and has no bf16.

	handle nvml.Return // What asking for its handle returns.
	answer nvml.Return // What its memory queries return.

	processes  int
	usedMemory uint64
	mig        bool
	slices     []*card

	recovery                                  uint32
	corrected, uncorrected, lifetime          uint64
	sramWornOut, unrepairable, corruptInfoROM bool
	repairs                                   int
	repairPending, repairFailed               bool
	clockReasons                              uint64
	replays                                   int
	linksUp, linksDown, linksAsleep           int
	switched                                  bool
	crcErrors                                 uint64
	fabric                                    nvml.GpuFabricInfo

	// The fake's true speeds are far from both: the ordinary peaks are tiny, and these flags make them huge.
	slowMemory, slowLink, narrowLink bool

	cuda   cudaFaults
	device *mock.Device
}

func oneIf(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

func (m *machine) mockDevice(index int, live *card) *mock.Device {
	now := func() card { return m.snapshot(live) }
	onlyIf := func(supported bool) nvml.Return {
		if !supported {
			return nvml.ERROR_NOT_SUPPORTED
		}
		return now().answer
	}
	width := func() (int, nvml.Return) { return 1 + 9999*int(oneIf(now().slowLink)), nvml.SUCCESS }
	one := func() (int, nvml.Return) { return 1, nvml.SUCCESS }
	clocks := func() (uint64, nvml.Return) { return now().clockReasons, nvml.SUCCESS }
	return &mock.Device{
		GetUUIDFunc:                  func() (string, nvml.Return) { return now().uuid, nvml.SUCCESS },
		GetNameFunc:                  func() (string, nvml.Return) { return "Fake GPU", nvml.SUCCESS },
		GetCudaComputeCapabilityFunc: func() (int, int, nvml.Return) { return now().generation(), 0, nvml.SUCCESS },
		GetPciInfoFunc: func() (nvml.PciInfo, nvml.Return) {
			return nvml.PciInfo{Bus: uint32(index)}, nvml.SUCCESS
		},
		GetMemoryBusWidthFunc: func() (uint32, nvml.Return) {
			return 1 << (30 * oneIf(now().slowMemory)), nvml.SUCCESS
		},
		GetMaxClockInfoFunc: func(nvml.ClockType) (uint32, nvml.Return) { return 1, nvml.SUCCESS },
		RegisterEventsFunc:  func(uint64, nvml.EventSet) nvml.Return { return nvml.SUCCESS },

		GetComputeRunningProcessesFunc: func() ([]nvml.ProcessInfo, nvml.Return) {
			return make([]nvml.ProcessInfo, now().processes), now().answer
		},
		GetMemoryInfo_v2Func: func() (nvml.Memory_v2, nvml.Return) {
			return nvml.Memory_v2{Used: now().usedMemory}, now().answer
		},
		GetMigModeFunc:           func() (int, int, nvml.Return) { return int(oneIf(now().mig)), 0, onlyIf(!now().older) },
		GetMaxMigDeviceCountFunc: func() (int, nvml.Return) { return 7, nvml.SUCCESS },
		GetMigDeviceHandleByIndexFunc: func(i int) (nvml.Device, nvml.Return) {
			if i >= len(now().slices) {
				return nil, nvml.ERROR_NOT_FOUND
			}
			return m.mockDevice(index, now().slices[i]), nvml.SUCCESS
		},

		GetFieldValuesFunc: func(values []nvml.FieldValue) nvml.Return {
			field, c := &values[0], now()
			small := map[uint32]uint32{
				nvml.FI_DEV_GET_GPU_RECOVERY_ACTION: c.recovery,
				nvml.FI_DEV_NVLINK_GET_STATE:        nvml.NVLINK_STATE_SLEEP * oneIf(int(field.ScopeId) < c.linksUp+c.linksAsleep),
			}
			// The bytes past a 32-bit value are rubbish.
			field.ValueType, field.Value = uint32(nvml.VALUE_TYPE_UNSIGNED_INT), [8]byte{7: 0xff}
			binary.NativeEndian.PutUint32(field.Value[:], small[field.FieldId])
			if field.FieldId == nvml.FI_DEV_NVLINK_ERROR_DL_CRC {
				field.ValueType = uint32(nvml.VALUE_TYPE_UNSIGNED_LONG_LONG)
				binary.NativeEndian.PutUint64(field.Value[:], c.crcErrors)
			}
			field.NvmlReturn = uint32(onlyIf(!c.older))
			return nvml.SUCCESS
		},
		GetTotalEccErrorsFunc: func(kind nvml.MemoryErrorType, counter nvml.EccCounterType) (uint64, nvml.Return) {
			switch c := now(); {
			case kind == nvml.MEMORY_ERROR_TYPE_CORRECTED:
				return c.corrected, c.answer
			case counter == nvml.AGGREGATE_ECC:
				return c.lifetime, c.answer
			default:
				return c.uncorrected, c.answer
			}
		},
		GetSramEccErrorStatusFunc: func() (nvml.EccSramErrorStatus, nvml.Return) {
			return nvml.EccSramErrorStatus{BThresholdExceeded: oneIf(now().sramWornOut)}, onlyIf(!now().older)
		},
		GetUnrepairableMemoryFlag_v1Func: func() (nvml.UnrepairableMemoryStatus_v1, nvml.Return) {
			return nvml.UnrepairableMemoryStatus_v1{BUnrepairableMemory: oneIf(now().unrepairable)}, onlyIf(!now().older)
		},
		GetRemappedRowsFunc: func() (int, int, bool, bool, nvml.Return) {
			return 0, now().repairs, now().repairPending, now().repairFailed, onlyIf(!now().older)
		},
		GetRetiredPagesPendingStatusFunc: func() (nvml.EnableState, nvml.Return) {
			return nvml.EnableState(oneIf(now().repairPending)), onlyIf(now().older)
		},
		GetRetiredPagesFunc: func(cause nvml.PageRetirementCause) ([]uint64, nvml.Return) {
			doubleBit := cause == nvml.PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR
			return make([]uint64, now().repairs*int(oneIf(doubleBit))), nvml.SUCCESS
		},
		ValidateInforomFunc: func() nvml.Return {
			return nvml.Return(oneIf(now().corruptInfoROM)) * nvml.ERROR_CORRUPTED_INFOROM
		},
		GetCurrentClocksEventReasonsFunc: clocks, GetCurrentClocksThrottleReasonsFunc: clocks,

		GetCurrPcieLinkGenerationFunc: one, GetMaxPcieLinkGenerationFunc: one, GetMaxPcieLinkWidthFunc: width,
		GetCurrPcieLinkWidthFunc: func() (int, nvml.Return) {
			if now().narrowLink {
				return one()
			}
			return width()
		},
		GetPcieReplayCounterFunc: func() (int, nvml.Return) { return now().replays, nvml.SUCCESS },
		GetNvLinkStateFunc: func(link int) (nvml.EnableState, nvml.Return) {
			c := now()
			return nvml.EnableState(oneIf(link < c.linksUp)), onlyIf(link < c.linksUp+c.linksAsleep+c.linksDown)
		},
		GetNvLinkRemoteDeviceTypeFunc: func(int) (nvml.IntNvLinkDeviceType, nvml.Return) {
			return nvml.IntNvLinkDeviceType(oneIf(now().switched)) * nvml.NVLINK_DEVICE_TYPE_SWITCH, nvml.SUCCESS
		},
		GetGpuFabricInfoFunc: func() (nvml.GpuFabricInfo, nvml.Return) { return now().fabric, nvml.SUCCESS },
	}
}

func (c card) generation() int {
	if c.older {
		return 7
	}
	return 9
}

// mockNVML is the library. A call that the mock has no function for panics, as a missing symbol ends the process.
func (m *machine) mockNVML() nvml.Interface {
	events := &mock.EventSet{
		FreeFunc: func() nvml.Return { return nvml.SUCCESS },
		WaitFunc: func(uint32) (nvml.EventData, nvml.Return) {
			select {
			case event := <-m.events:
				return event, nvml.SUCCESS
			default:
				return nvml.EventData{}, nvml.ERROR_TIMEOUT
			}
		},
	}
	return &mock.Interface{
		InitFunc: func() nvml.Return {
			if m.initAnswer == nvml.SUCCESS {
				m.sessions.Add(1)
			}
			return m.initAnswer
		},
		ShutdownFunc: func() nvml.Return { m.sessions.Add(-1); return nvml.SUCCESS },
		SystemGetDriverVersionFunc: func() (string, nvml.Return) {
			if m.nvmlHangs {
				<-m.ended
			}
			return "580.1", nvml.SUCCESS
		},
		DeviceGetCountFunc:         func() (int, nvml.Return) { return len(m.cards), nvml.SUCCESS },
		GetExcludedDeviceCountFunc: func() (int, nvml.Return) { return m.excluded, nvml.SUCCESS },
		DeviceGetHandleByIndexFunc: func(i int) (nvml.Device, nvml.Return) {
			c := m.snapshot(m.cards[i])
			return c.device, c.handle
		},
		EventSetCreateFunc: func() (nvml.EventSet, nvml.Return) { return events, nvml.SUCCESS },
		ExtensionsFunc: func() nvml.ExtendedInterface {
			return &mock.ExtendedInterface{LookupSymbolFunc: func(name string) error {
				// The mock cannot stand in for the call that returns the fabric's health mask.
				if m.oldDriver || name == "nvmlDeviceGetGpuFabricInfoV" {
					return errors.New("undefined symbol")
				}
				return nil
			}}
		},
	}
}
