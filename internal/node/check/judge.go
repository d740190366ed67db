package check

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/node/driver"
)

const nodeLabel = "node"

// Judge holds what is needed to judge a machine by the driver's facts alone.
type Judge struct {
	Host driver.Host
	// WholeNode says that this process should see every GPU on the bus, so that one it does not see is missing.
	WholeNode bool
	// ExpectGPUs is how many GPUs there must be, or 0.
	ExpectGPUs int
	Xids       XidPolicy
}

// NewReport returns a report that has results for the node alone.
func NewReport(results ...Result) *Report {
	return &Report{Node: Subject{Label: nodeLabel, Results: results}, GPUs: []*Subject{}}
}

// Facts judges a state. The one before, which may be nil, shows how fast counters rise.
func (j *Judge) Facts(state, before *driver.State) *Report {
	report := NewReport(result(Passed, "version %s", state.DriverVersion).of("driver"), j.count(state).of("gpu-count"))
	for i := range state.GPUs {
		facts := &state.GPUs[i]
		r := reading{Facts: facts, before: &driver.Facts{}, all: state.GPUs}
		if before != nil {
			if at := slices.IndexFunc(before.GPUs, func(old driver.Facts) bool { return old.UUID == facts.UUID }); at >= 0 {
				r.before, r.elapsed = &before.GPUs[at], state.Time.Sub(before.Time)
			}
		}
		xids := result(Passed, "none was logged while watching")
		if !facts.WatchingXids {
			xids = notReported()
		}
		report.GPUs = append(report.GPUs, &Subject{
			Label: fmt.Sprintf("GPU %d", facts.Index), UUID: facts.UUID, Name: facts.Name, Bus: facts.Bus,
			Results: append(r.judge(), xids.of("xid")),
		})
	}
	return report
}

// AddXids adds Xid errors to a report: each to its GPU, or to the node when the report lacks that GPU.
func (j *Judge) AddXids(report *Report, xids []driver.Xid) {
	for _, xid := range xids {
		subject := &report.Node
		if at := slices.IndexFunc(report.GPUs, func(s *Subject) bool { return s.UUID == xid.GPU }); at >= 0 && xid.GPU != "" {
			subject = report.GPUs[at]
		}
		subject.record(j.Xids.judge(xid.Code))
	}
}

func (j *Judge) count(state *driver.State) Result {
	const help = kernelHelp + ", and reboot; if the GPU stays away, have it and its slot checked"
	seen := len(state.GPUs)
	if seen < j.ExpectGPUs {
		return result(Failed, "the driver shows %s, not the expected %d", diag.Count(seen, "GPU"), j.ExpectGPUs).help(help)
	}
	if onBus, _ := driverGPUs(j.Host); j.WholeNode && seen+state.Excluded < len(onBus) {
		absent := slices.DeleteFunc(slices.Clone(onBus), func(address string) bool {
			return slices.ContainsFunc(state.GPUs, func(f driver.Facts) bool { return f.Bus == address })
		})
		return result(Failed, "the driver shows %d of the %s on the PCI bus, and not %s",
			seen, diag.Count(len(onBus), "GPU"), diag.List(absent)).help(help)
	}
	if seen == 0 {
		return untested("the driver shows no GPU to this process").help("in a container, ask for a GPU")
	}
	return result(Passed, "%s", diag.Count(seen, "GPU"))
}

// driverGPUs returns the addresses of the GPUs that the NVIDIA driver should show: those bound to it, and unbound
// ones of the same model, which it failed to start. An unbound display card of another model is no fault.
// bound counts those that are bound to it.
func driverGPUs(host driver.Host) (addresses []string, bound int) {
	// A sandbox may show no bus, and then nothing is missing from it.
	devices, _ := host.PCIDevices()
	for _, device := range devices {
		hasBoundTwin := slices.ContainsFunc(devices, func(d driver.PCIDevice) bool {
			return d.Model == device.Model && d.Driver == "nvidia"
		})
		switch {
		case device.Virtual:
		case device.Driver == "nvidia":
			addresses = append(addresses, device.Address)
			bound++
		case device.Driver == "" && hasBoundTwin:
			addresses = append(addresses, device.Address)
		}
	}
	return addresses, bound
}
