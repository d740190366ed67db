package nodecheck

import (
	"context"
	"errors"

	"github.com/willrun/willrun/internal/gpu"
)

const (
	resetHelp   = "drain the node, then reset the GPU with nvidia-smi --gpu-reset or reboot"
	replaceHelp = "have the GPU replaced"
	recurHelp   = resetHelp + "; if it comes back, " + replaceHelp
	kernelHelp  = "look for NVRM lines in the kernel log"
)

// Explain turns an error of the driver into a result: a failure where it proves a fault, and otherwise a gap.
func Explain(test string, err error) Result {
	proof, help := cause(err)
	r := gap("%v", err)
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
	case errors.Is(err, gpu.ErrLost), errors.Is(err, gpu.ErrInterrupts):
		return true, "reboot the node; if it comes back, have the GPU and its slot checked"
	case errors.Is(err, gpu.ErrResetRequired):
		return true, resetHelp
	case errors.Is(err, gpu.ErrNoPower):
		return true, "have the power cables reseated"
	case errors.Is(err, gpu.ErrVersionMismatch):
		return true, "the driver was upgraded while it was loaded: reboot the node"
	case errors.Is(err, gpu.ErrNoLibrary):
		return false, "install the NVIDIA driver; in a container, ask for a GPU and use the NVIDIA runtime"
	case errors.Is(err, gpu.ErrDriverNotLoaded):
		return false, "load the driver; if it does not load, " + kernelHelp
	case errors.Is(err, gpu.ErrHung):
		return false, kernelHelp + "; on a slow machine, raise --timeout"
	}
	switch gpu.CUDACode(err) {
	case gpu.CUDAECCUncorrectable, gpu.CUDANVLinkUncorrectable,
		gpu.CUDAIllegalAddress, gpu.CUDAHardwareStackError, gpu.CUDAIllegalInstruction, gpu.CUDAMisalignedAddress, gpu.CUDAInvalidPC, gpu.CUDALaunchFailed:
		return true, recurHelp
	case gpu.CUDAOutOfMemory, gpu.CUDADeviceUnavailable:
		return false, "the GPU is in use, or its compute mode allows no new process: test it when it is free"
	case gpu.CUDANoBinaryForGPU, gpu.CUDAInvalidPTX, gpu.CUDAUnsupportedPTXVersion:
		return false, "the tests need a Pascal GPU or newer, and driver 470 or newer"
	case gpu.CUDANoCompiler, gpu.CUDACompilerDisabled:
		return false, "the tests need the driver's libnvidia-ptxjitcompiler, and CUDA_DISABLE_PTX_JIT unset"
	case gpu.CUDAStubLibrary:
		return false, "libcuda.so.1 is the toolkit's stub: take its folder off LD_LIBRARY_PATH"
	case gpu.CUDANoDevice:
		return false, "check CUDA_VISIBLE_DEVICES and NVIDIA_VISIBLE_DEVICES, and " + kernelHelp
	case gpu.CUDANotLicensed:
		return false, "the virtual GPU has no licence: check nvidia-gridd"
	case gpu.CUDASystemNotReady:
		return false, "the NVLink fabric is not up: start nvidia-fabricmanager, of the same version as the driver"
	case gpu.CUDADriverMismatch:
		return false, "libcuda and the kernel driver differ in version: reboot after an upgrade, and remove cuda-compat libraries older than the driver"
	case gpu.CUDACompatNotSupported:
		return false, "this GPU does not support forward compatibility: remove the cuda-compat libraries, or upgrade the driver"
	case gpu.CUDAUnknown:
		return false, "check that the nvidia_uvm module is loaded and /dev/nvidia-uvm exists, and " + kernelHelp
	}
	return false, ""
}
