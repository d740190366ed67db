package dynamo

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Outline is what a graph says alike in both versions.
type Outline struct {
	*GraphSettings
	Parts []Part
	// PartsPath is where the parts are written.
	PartsPath *field.Path
}

// Part is a component or a service. Exactly one of the two is set.
type Part struct {
	*Scale
	Name      string
	Path      *field.Path
	Component *Component
	Service   *Service
}

// AnyGraph is a graph of either version.
type AnyGraph interface {
	GetName() string
	GetAnnotations() map[string]string
	Outline() Outline
}

// Outline lists the components in their order.
func (g *Graph) Outline() Outline {
	outline := Outline{GraphSettings: &g.Spec.GraphSettings, PartsPath: field.NewPath("spec", "components")}
	for i := range g.Spec.Components {
		component := &g.Spec.Components[i]
		outline.Parts = append(outline.Parts,
			Part{Scale: &component.Scale, Name: component.Name, Path: outline.PartsPath.Index(i), Component: component})
	}
	return outline
}

// Outline lists the services by name.
func (g *AlphaGraph) Outline() Outline {
	outline := Outline{GraphSettings: &g.Spec.GraphSettings, PartsPath: field.NewPath("spec", "services")}
	for _, name := range slices.Sorted(maps.Keys(g.Spec.Services)) {
		service := g.Spec.Services[name]
		outline.Parts = append(outline.Parts,
			Part{Scale: &service.Scale, Name: name, Path: outline.PartsPath.Key(name), Service: &service})
	}
	return outline
}

// SharesGPUs reports whether the part uses the GPU memory service, which turns its GPUs into DRA claims.
func (p Part) SharesGPUs() bool {
	if p.Service != nil {
		return p.Service.GPUMemoryService.Enabled
	}
	experimental, _ := Members(p.Component.Experimental)
	return experimental["gpuMemoryService"] != nil
}

// Amount is one entry of a service's requests or limits.
type Amount struct {
	Name corev1.ResourceName
	Text string
	Path *field.Path
}

// List returns the amounts that are set, given where they are written.
func (a *Amounts) List(at *field.Path) []Amount {
	gpu := corev1.ResourceName(nvidia.GPU)
	if a.GPUType != "" {
		gpu = corev1.ResourceName(a.GPUType)
	}
	list := slices.DeleteFunc([]Amount{
		{corev1.ResourceCPU, a.CPU, at.Child("cpu")}, {corev1.ResourceMemory, a.Memory, at.Child("memory")},
		{gpu, a.GPU, at.Child("gpu")},
	}, func(amount Amount) bool { return amount.Text == "" })
	for _, name := range slices.Sorted(maps.Keys(a.Custom)) {
		list = append(list, Amount{corev1.ResourceName(name), a.Custom[name], at.Child("custom").Key(name)})
	}
	return list
}

// Quantity reads the amount, or reports false.
func (a Amount) Quantity() (resource.Quantity, bool) {
	return yamldoc.ParseQuantity(a.Text)
}

// HasVersionTag reports whether an image's tag is a semantic version, from which the operator can tell the runtime's.
func HasVersionTag(image string) bool {
	image, _, _ = strings.Cut(image, "@")
	name := image[strings.LastIndexByte(image, '/')+1:]
	colon := strings.LastIndexByte(name, ':')
	if colon < 0 {
		return false
	}
	version, suffix, hasSuffix := strings.Cut(strings.TrimPrefix(name[colon+1:], "v"), "-")
	numbers := strings.Split(version, ".")
	notNumber := func(text string) bool {
		_, err := strconv.ParseUint(text, 10, 64)
		return err != nil
	}
	return len(numbers) == 3 && !slices.ContainsFunc(numbers, notNumber) && hasSuffix == (suffix != "")
}
