//go:build linux && cgo

package driver

import (
	"fmt"
	"sync"
	"time"

	"github.com/NVIDIA/go-nvml/pkg/nvml"
)

// Local returns this machine. With a mounted host, NVML is looked for there, so that a container needs no
// help from its runtime.
func Local(host Host) Machine {
	return Machine{
		Host:     host,
		OpenNVML: func() (NVML, error) { return OpenNVML(nvml.New(nvml.WithLibraryPath(host.NVMLPath()))) },
		OpenCUDA: func() ([]Device, error) { return OpenCUDA("libcuda.so.1") },
	}
}

type session struct {
	lib    nvml.Interface
	events nvml.EventSet
	gpus   []*handle
}

// handle is a GPU, with what is read of it only once.
type handle struct {
	nvml.Device
	lib      nvml.Interface
	identity Facts
	// infoROM takes as long as all other calls together, and does not change.
	infoROM func() nvml.Return
}

// OpenNVML starts a session on the library.
func OpenNVML(lib nvml.Interface) (NVML, error) {
	if ret := lib.Init(); ret != nvml.SUCCESS {
		return nil, fmt.Errorf("starting NVML (libnvidia-ml.so.1): %w", errorOf(ret))
	}
	s := &session{lib: lib}
	count, ret := lib.DeviceGetCount()
	if ret != nvml.SUCCESS {
		defer s.Close()
		return nil, fmt.Errorf("counting GPUs: %w", errorOf(ret))
	}
	if events, ret := lib.EventSetCreate(); ret == nvml.SUCCESS {
		s.events = events
	}
	for index := range count {
		// The count includes GPUs that belong to others.
		if device, ret := lib.DeviceGetHandleByIndex(index); ret != nvml.ERROR_NO_PERMISSION {
			s.gpus = append(s.gpus, s.identify(index, device, ret))
		}
	}
	return s, nil
}

func (s *session) identify(index int, device nvml.Device, ret nvml.Return) *handle {
	h := &handle{lib: s.lib, identity: Facts{Index: index}}
	id := &h.identity
	if ret == nvml.SUCCESS {
		id.UUID, ret = device.GetUUID()
	}
	if ret != nvml.SUCCESS {
		id.Err = errorOf(ret)
		return h
	}
	h.Device = device
	h.infoROM = sync.OnceValue(device.ValidateInforom)
	id.Name, _ = device.GetName()
	id.Generation, _, _ = device.GetCudaComputeCapability()
	if pci, ret := device.GetPciInfo(); ret == nvml.SUCCESS {
		id.Bus = fmt.Sprintf("%04x:%02x:%02x.0", pci.Domain, pci.Bus, pci.Device)
	}
	if h.has("nvmlDeviceGetMemoryBusWidth") {
		bits, _ := device.GetMemoryBusWidth()
		megahertz, _ := device.GetMaxClockInfo(nvml.CLOCK_MEM)
		id.PeakBandwidth = 2 * float64(megahertz) * 1e6 * float64(bits) / 8
	}
	id.WatchingXids = s.events != nil && device.RegisterEvents(nvml.EventTypeXidCriticalError, s.events) == nvml.SUCCESS
	return h
}

// has reports whether the driver is new enough for a function. Calling one that it lacks would end the process.
func (h *handle) has(function string) bool { return h.lib.Extensions().LookupSymbol(function) == nil }

func (s *session) Read() (*State, error) {
	version, ret := s.lib.SystemGetDriverVersion()
	if ret != nvml.SUCCESS {
		return nil, fmt.Errorf("reading the driver's version: %w", errorOf(ret))
	}
	state := &State{Time: time.Now(), DriverVersion: version, GPUs: make([]Facts, len(s.gpus))}
	if s.lib.Extensions().LookupSymbol("nvmlGetExcludedDeviceCount") == nil {
		state.Excluded, _ = s.lib.GetExcludedDeviceCount()
	}
	var readers sync.WaitGroup
	for i, h := range s.gpus {
		state.GPUs[i] = h.identity
		if h.Device != nil {
			readers.Go(reader{h, &state.GPUs[i]}.read)
		}
	}
	readers.Wait()
	return state, nil
}

func (s *session) Link(index int) Link {
	for _, h := range s.gpus {
		if h.identity.Index == index && h.Device != nil {
			return h.link()
		}
	}
	return Link{}
}

func (s *session) Xids() []Xid {
	// A GPU in trouble can log without end.
	const maxXids = 1000
	var xids []Xid
	for i := 0; s.events != nil && i < maxXids; i++ {
		event, ret := s.events.Wait(0)
		if ret != nvml.SUCCESS {
			break
		}
		if event.EventType&nvml.EventTypeXidCriticalError == 0 {
			continue
		}
		xid := Xid{Code: int(event.EventData)}
		// A lost GPU no longer tells its UUID, so its handle is compared.
		for _, h := range s.gpus {
			if h.Device == event.Device {
				xid.GPU = h.identity.UUID
			}
		}
		xids = append(xids, xid)
	}
	return xids
}

func (s *session) Close() {
	if s.events != nil {
		_ = s.events.Free()
	}
	_ = s.lib.Shutdown()
}

// faultOf returns the error for an answer that is the driver's verdict on a GPU, or nil.
func faultOf(ret nvml.Return) error {
	switch ret {
	case nvml.ERROR_GPU_IS_LOST:
		return ErrLost
	case nvml.ERROR_RESET_REQUIRED:
		return ErrResetRequired
	case nvml.ERROR_INSUFFICIENT_POWER:
		return ErrNoPower
	case nvml.ERROR_IRQ_ISSUE:
		return ErrInterrupts
	}
	return nil
}

func errorOf(ret nvml.Return) error {
	switch ret {
	case nvml.ERROR_LIBRARY_NOT_FOUND:
		return ErrNoLibrary
	case nvml.ERROR_DRIVER_NOT_LOADED:
		return ErrDriverNotLoaded
	case nvml.ERROR_LIB_RM_VERSION_MISMATCH:
		return ErrVersionMismatch
	}
	if fault := faultOf(ret); fault != nil {
		return fault
	}
	return fmt.Errorf("NVML error %d (%s)", int32(ret), ret.String())
}
