package spark

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Conf is Spark's own settings. Many hold credentials.
type Conf map[string]string

// sizeSettings decide the sizes and number of pods. They are written without "spark.", "kubernetes." and the role.
var sizeSettings = []string{
	"cores", "request.cores", "limit.cores", "memory", "memoryOverhead", "memoryOverheadFactor", "minMemoryOverhead",
	"pyspark.memory", "memory.offHeap.enabled", "memory.offHeap.size", "instances",
	"resource.gpu.amount", "resource.gpu.vendor", "scheduler.name",
	"dynamicAllocation.enabled", "dynamicAllocation.initialExecutors", "dynamicAllocation.minExecutors",
}

func shortName(key string) string {
	for _, prefix := range []string{"spark.", "kubernetes.", "driver.", "executor."} {
		key = strings.TrimPrefix(key, prefix)
	}
	return key
}

// Unmodelled returns a key that changes the pods in a way that cannot be read here, or "".
func (c Conf) Unmodelled() string {
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if isUnmodelled(key) {
			return key
		}
	}
	return ""
}

func isUnmodelled(key string) bool {
	name := shortName(key)
	return name == "podTemplateFile" || name == "pod.featureSteps" ||
		strings.HasPrefix(name, "volumes.persistentVolumeClaim.") ||
		strings.HasPrefix(name, "resource.") && strings.HasSuffix(name, ".vendor") && name != "resource.gpu.vendor"
}

// Redact leaves the settings that decide pods, and of the unmodelled ones the keys.
func (c *Conf) Redact() {
	for key := range *c {
		switch name := shortName(key); {
		case isUnmodelled(key):
			(*c)[key] = ""
		case !slices.Contains(sizeSettings, name) && !strings.HasPrefix(name, "node.selector."):
			delete(*c, key)
		}
	}
}

// Mebibytes reads a size as JavaUtils.byteStringAs does in Spark 3.5. A plain number counts units of 2^shift bytes.
func Mebibytes(text string, shift int) (int64, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "bkmgtp")
	if unit := text[len(digits):]; unit != "" {
		power := slices.Index([]string{"", "k", "m", "g", "t", "p"}, strings.TrimSuffix(unit, "b"))
		if power < 0 {
			return 0, false
		}
		shift = 10 * power
	}
	// Sizes of an exbibyte and more are refused here, so that no sum of them overflows.
	number, err := strconv.ParseUint(digits, 10, 60-shift)
	return int64(number) << shift >> 20, err == nil
}
