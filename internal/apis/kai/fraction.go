package kai

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// The annotations by which a pod asks for parts of GPUs.
const (
	FractionAnnotation  = "gpu-fraction"
	MemoryAnnotation    = "gpu-memory"
	DevicesAnnotation   = "gpu-fraction-num-devices"
	ContainerAnnotation = "gpu-fraction-container-name"

	// ContainerPrefix is followed by a container's name and one of the suffixes.
	ContainerPrefix = "nvidia.com/container."
	requestSuffix   = ".gpu-memory.request"
	limitSuffix     = ".gpu-memory.limit"
)

// The labels of shared GPUs.
const (
	// GPUGroupLabel names the GPU that a pod shares. A pod with several has a label for each, after this and a slash.
	GPUGroupLabel = "runai-gpu-group"
	// GPUMemoryLabel is the size of each GPU of a node.
	GPUMemoryLabel = "nvidia.com/gpu.memory"
)

// Fraction is an equal part of each of some GPUs.
type Fraction struct {
	// Portion is between 0 and 1, unless Memory gives the size in MiB.
	Portion float64
	Memory  int64
	Devices int64
	// Annotation is the one that gives the size, and Container the container that its key names, if any.
	Annotation, Container string
}

// AnnotationError says what is wrong with the value of an annotation.
type AnnotationError struct{ Key, Wanted string }

func (e *AnnotationError) Error() string { return fmt.Sprintf("%s must be %s", e.Key, e.Wanted) }

// FractionOf reads a pod's annotations. It returns nil for a pod that shares no GPU.
// Mirrors ParsePodGPUFractionRequest, github.com/kai-scheduler/api@v0.2.1 utilities/resources.
func FractionOf(annotations map[string]string) (*Fraction, *AnnotationError) {
	devices := int64(1)
	if text, ok := annotations[DevicesAnnotation]; ok {
		var err error
		if devices, err = strconv.ParseInt(text, 10, 64); err != nil || devices <= 0 {
			return nil, &AnnotationError{DevicesAnnotation, "a whole number above 0"}
		}
	}
	if key, container := containerRequest(annotations); key != "" {
		size, ok := yamldoc.ParseQuantity(annotations[key])
		if !ok || size.Sign() <= 0 {
			return nil, &AnnotationError{key, "a quantity above 0, such as 8Gi"}
		}
		return &Fraction{Memory: max(size.Value()>>20, 1), Devices: devices, Annotation: key, Container: container}, nil
	}
	if text := annotations[FractionAnnotation]; text != "" {
		portion, err := strconv.ParseFloat(text, 64)
		if err != nil || !(portion > 0 && portion < 1) {
			return nil, &AnnotationError{FractionAnnotation, "a number above 0 and below 1"}
		}
		return &Fraction{Portion: portion, Devices: devices, Annotation: FractionAnnotation}, nil
	}
	if text := annotations[MemoryAnnotation]; text != "" {
		memory, err := strconv.ParseUint(text, 10, 64)
		if err != nil || memory == 0 {
			return nil, &AnnotationError{MemoryAnnotation, "a whole number of MiB above 0, with no unit"}
		}
		return &Fraction{Memory: int64(min(memory, 1<<40)), Devices: devices, Annotation: MemoryAnnotation}, nil
	}
	return nil, nil
}

// containerRequest returns the annotation that asks for GPU memory for a container. A limit stands in for a request.
func containerRequest(annotations map[string]string) (key, container string) {
	var keys []string
	for key := range maps.Keys(annotations) {
		if strings.HasPrefix(key, ContainerPrefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, suffix := range []string{requestSuffix, limitSuffix} {
		for _, key := range keys {
			if container, ok := strings.CutSuffix(strings.TrimPrefix(key, ContainerPrefix), suffix); ok {
				return key, container
			}
		}
	}
	return "", ""
}
