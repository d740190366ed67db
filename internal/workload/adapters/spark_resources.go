package adapters

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/spark"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// sparkSetting is a value, and where it is written. It is empty when nothing states it.
type sparkSetting struct {
	text string
	at   *field.Path
}

func (s sparkSetting) or(other sparkSetting) sparkSetting {
	if s.text == "" {
		return other
	}
	return s
}

func (r sparkRole) field(name, text string) sparkSetting {
	return sparkSetting{text, r.path().Child(name)}
}

func (r sparkRole) conf(key string) sparkSetting {
	return sparkSetting{r.app.Spec.SparkConf[key], sparkConfPath.Key(key)}
}

func (r sparkRole) ownConf(name string) sparkSetting { return r.conf("spark." + r.name + "." + name) }

func (r sparkRole) unreadable(s sparkSetting) {
	r.w.Assume(diag.Starts|diag.StatedAmounts, "%s cannot be read as an amount", s.at)
}

// Mirrors BasicDriverFeatureStep and BasicExecutorFeatureStep of Spark 3, and the operator's addGPU and addMemoryLimit.
func (r sparkRole) setResources(set *workload.PodSet, container workload.Container) {
	put := func(list string, name corev1.ResourceName, s sparkSetting) {
		if s.text == "" {
			return
		}
		amount, ok := yamldoc.ParseQuantity(s.text)
		if !ok {
			r.unreadable(s)
			return
		}
		target := &container.Resources.Limits
		if list == "requests" {
			target = &container.Resources.Requests
		}
		*target = withEntry(*target, name, amount)
		set.AddedFor(container.ResourcePath(list, name), s.at)
	}
	cores, kubernetes := r.ownConf("cores").or(r.field("cores", "1")), "spark.kubernetes."+r.name
	if r.Cores != nil {
		cores = r.field("cores", strconv.Itoa(int(*r.Cores)))
	}
	request := r.field("coreRequest", r.CoreRequest).or(r.conf(kubernetes + ".request.cores")).or(cores)
	put("requests", corev1.ResourceCPU, request)
	put("limits", corev1.ResourceCPU, r.field("coreLimit", r.CoreLimit).or(r.conf(kubernetes+".limit.cores")))

	memory := r.memory()
	put("requests", corev1.ResourceMemory, memory)
	put("limits", corev1.ResourceMemory, memory)
	set.Origins = append(set.Origins, workload.Origin{
		InPod: container.ResourcePath("requests", corev1.ResourceMemory).String(), Written: memory.at, Added: true,
		Why: "Spark asks for the memory and its overhead together",
	})
	limit := r.field("memoryLimit", r.MemoryLimit)
	if size, ok := spark.Mebibytes(limit.text, 0); ok {
		limit.text = strconv.FormatInt(size, 10) + "Mi"
	}
	put("limits", corev1.ResourceMemory, limit)

	if vendor := r.ownConf("resource.gpu.vendor").text; vendor != "" {
		put("limits", corev1.ResourceName(vendor+"/gpu"), r.ownConf("resource.gpu.amount"))
	}
	if gpu := r.GPU; gpu != nil && gpu.Name != "" && gpu.Quantity > 0 {
		put("limits", corev1.ResourceName(gpu.Name),
			sparkSetting{strconv.FormatInt(gpu.Quantity, 10), r.path().Child("gpu", "quantity")})
	}
}

// memory returns the pod's request. A part that cannot be read counts as none.
func (r sparkRole) memory() sparkSetting {
	const mebi = 20
	size := func(s sparkSetting, shift int) int64 {
		size, ok := spark.Mebibytes(s.text, shift)
		if !ok && s.text != "" {
			r.unreadable(s)
		}
		return size
	}
	heap := r.field("memory", r.Memory).or(r.ownConf("memory")).or(r.field("memory", "1g"))
	total := size(heap, mebi)
	if overhead := r.field("memoryOverhead", r.MemoryOverhead).or(r.ownConf("memoryOverhead")); overhead.text != "" {
		total += size(overhead, mebi)
	} else {
		least := size(r.ownConf("minMemoryOverhead").or(sparkSetting{text: "384m"}), mebi)
		total += max(int64(float64(total)*r.overheadFactor()), least)
	}
	if r.name == "executor" && r.app.Spec.Type == "Python" {
		total += size(r.ownConf("pyspark.memory"), mebi)
	}
	if r.name == "executor" && r.conf("spark.memory.offHeap.enabled").text == "true" {
		total += size(r.conf("spark.memory.offHeap.size"), 0)
	}
	return sparkSetting{strconv.FormatInt(total, 10) + "Mi", heap.at}
}

func (r sparkRole) overheadFactor() float64 {
	spec := &r.app.Spec
	// The operator passes sparkConf after this one field, so here sparkConf wins.
	written := r.ownConf("memoryOverheadFactor").or(r.conf("spark.kubernetes.memoryOverheadFactor")).
		or(sparkSetting{spec.MemoryOverheadFactor, workload.SpecPath.Child("memoryOverheadFactor")})
	switch factor, err := strconv.ParseFloat(written.text, 64); {
	case err == nil && factor >= 0 && factor <= 100:
		return factor
	case written.text != "":
		r.unreadable(written)
		return 0
	case spec.Type == "Python" || spec.Type == "R":
		return 0.4
	}
	return 0.1
}
