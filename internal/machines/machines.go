// Package machines knows the machine types of AWS, Azure and Google Cloud, as of August 2026.
// A type that is not listed may exist. The file NOTICE credits the tables' sources.
package machines

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
)

// Cloud is a provider of machines.
type Cloud string

// The clouds that have a table.
const (
	AWS   Cloud = "AWS"
	Azure Cloud = "Azure"
	GCP   Cloud = "Google Cloud"
)

// Type is one machine type, at its nominal size.
type Type struct {
	Cloud      Cloud
	Name, Arch string
	CPUs       int64
	MemoryMiB  int64
	// Devices are the extended resources that its device plugins offer.
	Devices map[corev1.ResourceName]int64
	// MaxPods is, on AWS, how many pods its network interfaces have addresses for.
	MaxPods int64
	// Attributes are named as Karpenter's labels are after "instance-" or "sku-": "family", "gpu-name", "gpu-count".
	// On Google Cloud, "gpu-name" is the value of the label gke-accelerator.
	Attributes map[string]string
	// cost stands in for the price, which differs by region.
	cost int64
}

// Number returns an attribute that is a number, or 0.
func (t *Type) Number(attribute string) int64 { return number(t.Attributes[attribute]) }

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// Each table has a header, and the columns name, arm, cpus and memory in MiB. The others are attributes.
var (
	//go:embed tables/aws.csv
	awsText string
	//go:embed tables/azure.csv
	azureText string
	//go:embed tables/gcp.csv
	gcpText string
)

type table struct {
	types  []*Type
	byName map[string]*Type
}

var (
	awsTable   = sync.OnceValue(func() table { return parse(AWS, awsText, completeAWS) })
	azureTable = sync.OnceValue(func() table { return parse(Azure, azureText, completeAzure) })
	gcpTable   = sync.OnceValue(func() table { return parse(GCP, gcpText, completeGCP) })
)

func (c Cloud) table() table {
	switch c {
	case AWS:
		return awsTable()
	case Azure:
		return azureTable()
	case GCP:
		return gcpTable()
	}
	return table{}
}

// Types returns a cloud's machine types, roughly the cheapest first. The result is shared: do not change it.
func (c Cloud) Types() []*Type { return c.table().types }

// CloudOf tells a machine type's cloud by the form of its name.
func CloudOf(name string) Cloud {
	switch {
	case strings.HasPrefix(strings.ToLower(name), "standard_"):
		return Azure
	case strings.Contains(name, "."):
		return AWS
	case strings.Contains(name, "-"):
		return GCP
	}
	return ""
}

// Find returns a machine type of any cloud, or nil. Azure takes its names in any case.
func Find(name string) *Type {
	if listed := CloudOf(name).table().byName[strings.ToLower(name)]; listed != nil {
		return listed
	}
	return customGCP(name)
}

// AttributesOf returns what the name of a type says of it, whether or not it is listed.
func AttributesOf(name string) map[string]string {
	attributes := map[string]string{}
	switch CloudOf(name) {
	case AWS:
		addAWSName(attributes, name)
	case Azure:
		addAzureName(attributes, name)
	case GCP:
		attributes["family"], _, _ = strings.Cut(name, "-")
	}
	return attributes
}

func parse(cloud Cloud, text string, complete func(*Type)) table {
	header, rows, _ := strings.Cut(text, "\n")
	columns := strings.Split(header, ",")
	parsed := table{byName: map[string]*Type{}}
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimSpace(row), ",")
		t := &Type{
			Cloud: cloud, Name: cells[0], Arch: "amd64", CPUs: number(cells[2]), MemoryMiB: number(cells[3]),
			Attributes: make(map[string]string, len(columns)),
		}
		if cells[1] != "" {
			t.Arch = "arm64"
		}
		t.Attributes["cpu"], t.Attributes["memory"] = cells[2], cells[3]
		for i := 4; i < len(cells); i++ {
			if cells[i] != "" {
				t.Attributes[columns[i]] = cells[i]
			}
		}
		complete(t)
		t.cost = t.estimateCost()
		parsed.types = append(parsed.types, t)
		parsed.byName[strings.ToLower(t.Name)] = t
	}
	slices.SortFunc(parsed.types, func(a, b *Type) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), strings.Compare(a.Name, b.Name))
	})
	return parsed
}

// estimateCost counts in MiB of memory: a vCPU costs about as much as 8 GiB, and a GPU's memory 6 times its size.
func (t *Type) estimateCost() int64 {
	const cpu, gpuMemoryFactor, smallestGPU = 8 << 10, 6, 16 << 10
	devices := max(t.Number("gpu-count"), t.Number("accelerator-count"), t.Devices[TPU])
	if t.Attributes["gpu-name"] != "" {
		devices = max(devices, 1)
	}
	cost := t.CPUs*cpu + t.MemoryMiB + devices*gpuMemoryFactor*max(t.Number("gpu-memory"), smallestGPU)
	if devices == 0 && t.Cloud == AWS {
		// Each letter after the generation and the processor's is a local disk, or a faster network or clock.
		_, letters, _ := strings.Cut(t.Attributes["family"], t.Attributes["generation"])
		cost += cost * int64(len(strings.TrimLeft(letters, "agi"))) / 4
	}
	return cost
}

func (t *Type) offer(name corev1.ResourceName, count int64) {
	if count == 0 {
		return
	}
	if t.Devices == nil {
		t.Devices = map[corev1.ResourceName]int64{}
	}
	t.Devices[name] = count
}

// offerGPUs offers the type's GPUs under the resource name of their maker.
func (t *Type) offerGPUs() {
	if maker := t.Attributes["gpu-manufacturer"]; maker != "" {
		t.offer(corev1.ResourceName(maker+".com/gpu"), t.Number("gpu-count"))
	}
}
