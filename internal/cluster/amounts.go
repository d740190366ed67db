package cluster

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/apis/nvidia"
)

// Amount is a quantity as the scheduler counts it: CPU in thousandths, all else in whole units.
type Amount struct {
	Name  corev1.ResourceName
	Value int64
}

// AmountOf converts a quantity. One that is too large to count is held at a size that still adds up safely.
func AmountOf(name corev1.ResourceName, quantity resource.Quantity) Amount {
	const maxValue = Unbounded
	switch size := quantity.AsApproximateFloat64(); {
	case name == corev1.ResourceCPU && size < maxValue/1000:
		return Amount{name, quantity.MilliValue()}
	case name != corev1.ResourceCPU && size < maxValue:
		return Amount{name, quantity.Value()}
	}
	return Amount{name, maxValue}
}

// Quantity converts back, in the units that people write for the resource.
func (a Amount) Quantity() resource.Quantity {
	switch {
	case a.Name == corev1.ResourceCPU:
		return *resource.NewMilliQuantity(a.Value, resource.DecimalSI)
	case isBytes(a.Name) && a.Value%1024 == 0 && a.Value%1_000_000_000 != 0:
		return *resource.NewQuantity(a.Value, resource.BinarySI)
	}
	return *resource.NewQuantity(a.Value, resource.DecimalSI)
}

// Text formats the value alone: "16Gi".
func (a Amount) Text() string {
	quantity := a.Quantity()
	return quantity.String()
}

// String formats the value and the name: "16Gi memory", "1 pod".
func (a Amount) String() string {
	if a.Value == 1 && (a.Name == corev1.ResourcePods || a.Name == ResourceNodes) {
		return "1 " + strings.TrimSuffix(string(a.Name), "s")
	}
	return a.Text() + " " + string(a.Name)
}

// RoundedDown returns a large, odd number of bytes as a size that people write. It is for the room that a node has.
func (a Amount) RoundedDown() Amount {
	const mebi, gibi = 1 << 20, 1 << 30
	switch {
	case !isBytes(a.Name) || a.Value < gibi || a.Value%mebi == 0 || a.Value%1_000_000_000 == 0:
	case a.Value < 100*gibi:
		a.Value -= a.Value % mebi
	default:
		a.Value -= a.Value % gibi
	}
	return a
}

func isBytes(name corev1.ResourceName) bool {
	return name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || name == corev1.ResourceStorage ||
		strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// Amounts is a short list with each name once, sorted by name, which is cheaper to keep and to read than a map.
type Amounts []Amount

// AmountsOf converts a resource list, and leaves out what is zero.
func AmountsOf(list corev1.ResourceList) Amounts {
	amounts := make(Amounts, 0, len(list)+1)
	for name, quantity := range list {
		if quantity.Sign() > 0 {
			amounts = amounts.Add(AmountOf(name, quantity))
		}
	}
	return amounts
}

// ResourceList converts back, and leaves out what is zero.
func (a Amounts) ResourceList() corev1.ResourceList {
	list := corev1.ResourceList{}
	for _, amount := range a {
		if amount.Value > 0 {
			list[amount.Name] = amount.Quantity()
		}
	}
	return list
}

// Of returns the value for a name, or 0.
func (a Amounts) Of(name corev1.ResourceName) int64 {
	for i := range a {
		if a[i].Name == name {
			return a[i].Value
		}
	}
	return 0
}

// Index returns the position of the first amount of a matching resource, such as one that IsGPU, or -1.
func (a Amounts) Index(matches func(corev1.ResourceName) bool) int {
	return slices.IndexFunc(a, func(amount Amount) bool { return matches(amount.Name) })
}

// Any reports whether there is an amount of a matching resource.
func (a Amounts) Any(matches func(corev1.ResourceName) bool) bool { return a.Index(matches) >= 0 }

// Add adds in place and returns the list, as append does.
func (a Amounts) Add(more ...Amount) Amounts {
next:
	for _, amount := range more {
		for i := range a {
			if a[i].Name == amount.Name {
				a[i].Value += amount.Value
				continue next
			}
		}
		a = append(a, amount)
		for i := len(a) - 1; i > 0 && a[i].Name < a[i-1].Name; i-- {
			a[i], a[i-1] = a[i-1], a[i]
		}
	}
	return a
}

// IsExtended reports whether a resource is one that a device plugin or an operator offers.
func IsExtended(name corev1.ResourceName) bool {
	text := string(name)
	return strings.Contains(text, "/") && !strings.Contains(text, corev1.ResourceDefaultNamespacePrefix) &&
		!strings.HasPrefix(text, corev1.DefaultResourceRequestsPrefix)
}

// IsGPU reports whether a resource is a GPU, a share of one or a MIG slice.
func IsGPU(name corev1.ResourceName) bool {
	return IsNVIDIAGPU(name) || name == AMDGPU || strings.HasPrefix(string(name), "gpu.intel.com/")
}

// AMDGPU is a whole GPU of AMD.
const AMDGPU = "amd.com/gpu"

// IsNVIDIAGPU is IsGPU for NVIDIA's alone.
func IsNVIDIAGPU(name corev1.ResourceName) bool {
	return name == nvidia.GPU || strings.HasPrefix(string(name), nvidia.GPU+".") ||
		strings.HasPrefix(string(name), nvidia.MIGPrefix)
}

// BoundsOf is AmountsOf for upper bounds, among which a zero counts.
func BoundsOf(list corev1.ResourceList) Amounts {
	var bounds Amounts
	for name, quantity := range list {
		bounds = bounds.Add(AmountOf(name, quantity))
	}
	return bounds
}

// TimesWithin returns how often the amounts fit into limits, up to maxTimes. A resource with no limit is not bounded.
func (a Amounts) TimesWithin(limits Amounts, maxTimes int64) int {
	times := maxTimes
	for _, limit := range limits {
		if each := a.Of(limit.Name); each > 0 {
			times = min(times, limit.Value/each)
		}
	}
	return int(max(times, 0))
}

// With returns a copy in which one resource has another value.
func (a Amounts) With(name corev1.ResourceName, value int64) Amounts {
	return slices.Clone(a).Add(Amount{name, value - a.Of(name)})
}

// Less returns a copy with other amounts taken off, some times over. It names the same resources, and may go below 0.
func (a Amounts) Less(other Amounts, times int) Amounts {
	left := slices.Clone(a)
	for i := range left {
		left[i].Value -= other.Of(left[i].Name) * int64(times)
	}
	return left
}

// Within reports whether no amount exceeds its limit. A resource with no limit is not bounded.
func (a Amounts) Within(limits Amounts) bool {
	return !slices.ContainsFunc(limits, func(limit Amount) bool { return a.Of(limit.Name) > limit.Value })
}
