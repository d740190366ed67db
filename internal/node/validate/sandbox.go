//go:build linux

package validate

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

// hostVGPUManager stands for the vGPU manager in the status folder when the host has its own.
const hostVGPUManager = "host-" + validator.ComponentVGPUManager

// Replaces CCManager.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) ccManager(ctx context.Context) error {
	capable, err := v.label(ctx, "nvidia.com/cc.capable", "")
	if err != nil {
		return err
	}
	return v.pass(ctx, validator.ComponentCCManager, 0, func() error {
		if capable == "true" && !v.has(".cc-manager-ctr-ready") {
			return fault("read the log of the nvidia-cc-manager pod on this node",
				"the confidential computing mode has not been set")
		}
		return nil
	})
}

// serves writes the workload-type status file, and reports whether the node's GPUs are used for the given workload.
// Replaces getWorkloadConfig, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) serves(ctx context.Context, workload string) (bool, error) {
	labeled, err := v.label(ctx, validator.WorkloadLabel, v.DefaultWorkload)
	if err != nil {
		return false, err
	}
	choices := []string{labeled, v.DefaultWorkload, validator.WorkloadPassthrough}
	chosen := choices[slices.IndexFunc(choices, func(choice string) bool {
		return choice == validator.WorkloadContainer || choice == validator.WorkloadPassthrough ||
			choice == validator.WorkloadVGPU
	})]
	if chosen != workload {
		v.Log.Info("nothing to validate for this node's workload", "workload", chosen)
	}
	return chosen == workload, v.write("workload-type", chosen+"\n")
}

// Replaces VfioPCI.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) vfioPCI(ctx context.Context) error {
	if serves, err := v.serves(ctx, validator.WorkloadPassthrough); err != nil || !serves {
		return err
	}
	return v.pass(ctx, validator.ComponentVFIOPCI, 0, func() error {
		devices, err := v.Machine.Host.PCIDevices()
		if err == nil && len(devices) == 0 {
			return fault("look for the GPUs with lspci -d 10de:", "there is no NVIDIA GPU on the PCI bus")
		}
		for _, device := range devices {
			if !device.PassedThrough() {
				return fault("read the log of the nvidia-vfio-manager pod, and see that the IOMMU is on",
					"the GPU at %s has the driver %q, not vfio-pci", device.Address, device.Driver)
			}
		}
		return err
	})
}

// Replaces VGPUManager.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) vgpuManager(ctx context.Context) error {
	if serves, err := v.serves(ctx, validator.WorkloadVGPU); err != nil || !serves {
		return err
	}
	if err := v.remove(readyFile(hostVGPUManager)); err != nil {
		return err
	}
	root := v.DriverMount
	component := validator.ComponentVGPUManager
	if _, _, err := v.findSMI(v.hostMount()); err == nil {
		root = v.hostMount()
		component = hostVGPUManager
	}
	err := v.retry(ctx, 0, func() error {
		if err := v.runSMIWithin(ctx, root); err != nil {
			return fault("read the log of the nvidia-vgpu-manager pod on this node", "the vGPU manager does not answer: %v", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return v.pass(ctx, component, 5*time.Minute, v.needVGPUParents)
}

// needVGPUParents requires the parents of virtual GPUs: all SR-IOV functions since Ampere, and an mdev parent before.
func (v *Validator) needVGPUParents() error {
	devices, err := v.Machine.Host.PCIDevices()
	if err != nil {
		return err
	}
	var enabled, possible int
	for _, device := range devices {
		enabled += device.NumVFs
		possible += device.TotalVFs
	}
	switch {
	case enabled > 0 && enabled < possible:
		return fault("see that sriov-manage ran for every GPU",
			"%d of the GPUs' %d SR-IOV functions are enabled", enabled, possible)
	case enabled == 0 && !v.hasMediated("sys/class/mdev_bus", "vendor"):
		return fault("turn on SR-IOV and the IOMMU in the firmware, and read the vGPU manager's log",
			"no GPU has an SR-IOV function or offers mediated devices")
	}
	return nil
}

// Replaces VGPUDevices.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) vgpuDevices(ctx context.Context) error {
	if serves, err := v.serves(ctx, validator.WorkloadVGPU); err != nil || !serves {
		return err
	}
	return v.pass(ctx, validator.ComponentVGPUDevices, 0, func() error {
		if !v.hasMediated("sys/bus/mdev/devices", "../vendor") {
			return fault("read the log of the nvidia-vgpu-device-manager pod, and check the node label nvidia.com/vgpu.config",
				"there is no virtual GPU")
		}
		return nil
	})
}

// hasMediated reports whether a folder of links leads to a device of NVIDIA's. The path is not cleaned, so that
// ".." is taken after the link.
func (v *Validator) hasMediated(dir, vendorFile string) bool {
	entries, _ := os.ReadDir(v.Machine.Host.Path(dir))
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		vendor, _ := os.ReadFile(v.Machine.Host.Path(dir, entry.Name()) + "/" + vendorFile)
		return string(vendor) == driver.VendorID+"\n"
	})
}
