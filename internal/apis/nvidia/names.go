package nvidia

// The resources that the device plugin offers.
const (
	// GPU is a whole GPU, or a share of one where the plugin does not rename those.
	GPU = "nvidia.com/gpu"
	// MIGPrefix starts the name of a MIG slice.
	MIGPrefix = "nvidia.com/mig-"
	// SharedSuffix ends the name of a share of a GPU or a slice, where the device plugin renames those.
	SharedSuffix = ".shared"
)

// Node labels of GPU feature discovery and of the GPU Operator.
const (
	PresentLabel = "nvidia.com/gpu.present"
	CountLabel   = "nvidia.com/gpu.count"
	ProductLabel = "nvidia.com/gpu.product"
	// MemoryLabel is in MiB.
	MemoryLabel  = "nvidia.com/gpu.memory"
	SharingLabel = "nvidia.com/gpu.sharing-strategy"
	// ComputeLabel is the major version of the compute capability.
	ComputeLabel = "nvidia.com/gpu.compute.major"
	// CUDALabel is the newest major version of CUDA that the driver supports, and OlderCUDALabel its former name.
	CUDALabel      = "nvidia.com/cuda.runtime-version.major"
	OlderCUDALabel = "nvidia.com/cuda.runtime.major"
)
