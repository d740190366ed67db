package check

import (
	"context"
	"errors"

	"github.com/willrun/willrun/internal/node/driver"
)

const (
	resetHelp   = "drain the node, then reset the GPU with nvidia-smi --gpu-reset or reboot"
	replaceHelp = "have the GPU replaced"
	recurHelp   = resetHelp + "; if it comes back, " + replaceHelp
	kernelHelp  = "look for NVRM lines in the kernel log"
)

// Explain turns an error of the driver into a result: failed where it proves a fault, and otherwise untested.
func Explain(test string, err error) Result {
	proof, help := cause(err)
	r := untested("%v", err)
	if proof {
		r = result(Failed, "%v", err)
	}
	if errors.Is(err, context.Canceled) {
		r.Message = "interrupted"
	}
	r.err = err
	return r.of(test).help(help)
}

func cause(err error) (proof bool, help string) {
	switch {
	case errors.Is(err, driver.ErrLost), errors.Is(err, driver.ErrInterrupts):
		return true, "reboot the node; if it comes back, have the GPU and its slot checked"
	case errors.Is(err, driver.ErrResetRequired):
		return true, resetHelp
	case errors.Is(err, driver.ErrNoPower):
		return true, "have the power cables reseated"
	case errors.Is(err, driver.ErrVersionMismatch):
		return true, "the driver was upgraded while it was loaded: reboot the node"
	case errors.Is(err, driver.ErrNoLibrary):
		return false, "install the NVIDIA driver; in a container, ask for a GPU and use the NVIDIA runtime"
	case errors.Is(err, driver.ErrDriverNotLoaded):
		return false, "load the driver; if it does not load, " + kernelHelp
	case errors.Is(err, driver.ErrHung):
		return false, kernelHelp + "; on a slow machine, raise --timeout"
	}
	switch driver.CUDACode(err) {
	case driver.CUDAECCUncorrectable, driver.CUDANVLinkUncorrectable,
		driver.CUDAIllegalAddress, driver.CUDAHardwareStackError, driver.CUDAIllegalInstruction,
		driver.CUDAMisalignedAddress, driver.CUDAInvalidPC, driver.CUDALaunchFailed:
		return true, recurHelp
	case driver.CUDAOutOfMemory, driver.CUDADeviceUnavailable:
		return false, "the GPU is in use, or its compute mode allows no new process: test it when it is free"
	case driver.CUDANoBinaryForGPU, driver.CUDAInvalidPTX, driver.CUDAUnsupportedPTXVersion:
		return false, "the tests need a Pascal GPU or newer, and driver 470 or newer"
	case driver.CUDANoCompiler, driver.CUDACompilerDisabled:
		return false, "the tests need the driver's libnvidia-ptxjitcompiler, and CUDA_DISABLE_PTX_JIT unset"
	case driver.CUDAStubLibrary:
		return false, "libcuda.so.1 is the toolkit's stub: take its folder off LD_LIBRARY_PATH"
	case driver.CUDANoDevice:
		return false, "check CUDA_VISIBLE_DEVICES and NVIDIA_VISIBLE_DEVICES, and " + kernelHelp
	case driver.CUDANotLicensed:
		return false, "the virtual GPU has no licence: check nvidia-gridd"
	case driver.CUDASystemNotReady:
		return false, "the NVLink fabric is not up: start nvidia-fabricmanager, of the same version as the driver"
	case driver.CUDADriverMismatch:
		return false, "libcuda and the kernel driver differ in version: " +
			"reboot after an upgrade, and remove cuda-compat libraries older than the driver"
	case driver.CUDACompatNotSupported:
		return false, "this GPU does not support forward compatibility: " +
			"remove the cuda-compat libraries, or upgrade the driver"
	case driver.CUDAUnknown:
		return false, "check that the nvidia_uvm module is loaded and /dev/nvidia-uvm exists, and " + kernelHelp
	}
	return false, ""
}
