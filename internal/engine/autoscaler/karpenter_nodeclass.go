package autoscaler

import (
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

// karpenterProvider is what Karpenter knows of one cloud. That of any other cloud has no table.
type karpenterProvider struct {
	cloud machines.Cloud
	// group is that of its node class, and labelPrefix what its labels have before a type's attribute.
	group, kind, labelPrefix string
	aliases                  map[string]string
	// wellKnown are its further labels that a pool need not name. They are picked to suit the pod.
	wellKnown []string
	// starts reports whether it offers a type at all.
	starts  func(*machines.Type) bool
	catalog func() *catalog
}

// catalog has the labels of a cloud's types, in the order of its table.
type catalog struct {
	labels []map[string]string
	// values has the values of each label, in lower case: another case is a typo, and not a new machine.
	values map[string]map[string]bool
}

func (c *catalog) has(key, value string) bool { return c.values[key][strings.ToLower(value)] }

func (p karpenterProvider) withCatalog() *karpenterProvider {
	p.catalog = sync.OnceValue(func() *catalog {
		c := &catalog{values: map[string]map[string]bool{}}
		keys := map[string]string{}
		for _, t := range p.cloud.Types() {
			labels := make(map[string]string, len(t.Attributes)+2)
			labels[corev1.LabelInstanceTypeStable], labels[corev1.LabelArchStable] = t.Name, t.Arch
			for attribute, value := range t.Attributes {
				if keys[attribute] == "" {
					keys[attribute] = p.labelPrefix + attribute
					c.values[keys[attribute]] = map[string]bool{}
				}
				labels[keys[attribute]] = value
				c.values[keys[attribute]][strings.ToLower(value)] = true
			}
			c.labels = append(c.labels, labels)
		}
		return c
	})
	return &p
}

// lists reports whether the table has a type under this very name.
func (p *karpenterProvider) lists(name string) bool {
	listed := machines.Find(name)
	return listed != nil && listed.Cloud == p.cloud
}

// labelsOfName returns the labels that follow from the name of a type.
func (p *karpenterProvider) labelsOfName(name string) map[string]string {
	labels := map[string]string{}
	if p.cloud != "" {
		for attribute, value := range machines.AttributesOf(name) {
			labels[p.labelPrefix+attribute] = value
		}
	}
	return labels
}

// describesMachine reports whether a label follows from the machine type.
func (p *karpenterProvider) describesMachine(key string) bool {
	switch _, name, _ := strings.Cut(key, "/"); {
	case key == corev1.LabelArchStable || key == corev1.LabelInstanceTypeStable:
		return true
	case p.cloud == "":
		return strings.Contains(key, "karpenter") && (strings.HasPrefix(name, "instance-") || strings.HasPrefix(name, "sku-"))
	}
	return strings.HasPrefix(key, p.labelPrefix) && p.catalog().values[key] != nil
}

func (p *karpenterProvider) isWellKnown(key string) bool {
	switch key {
	case corev1.LabelTopologyZone, corev1.LabelTopologyRegion, corev1.LabelOSStable, corev1.LabelWindowsBuild,
		karpenter.CapacityTypeLabel:
		return true
	}
	return slices.Contains(p.wellKnown, key)
}

// mayBeWellKnown reports whether a label is in the provider's domain, where a later release may have added it.
func (p *karpenterProvider) mayBeWellKnown(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	if p.cloud == "" {
		return setByPlatform(key) && domain != "nvidia.com"
	}
	return domain == p.group || p.cloud == machines.Azure && domain == "kubernetes.azure.com"
}

func aliasesWith(more map[string]string) map[string]string {
	maps.Copy(more, wellKnownAliases)
	return more
}

var otherProvider = karpenterProvider{aliases: wellKnownAliases}.withCatalog()

// nodeClass is a provider with the settings of one pool's node class.
type nodeClass struct {
	*karpenterProvider
	size func(*machines.Type) cluster.Machine
	// labels are on all of its nodes.
	labels map[string]string
	// offered has, for each label that the class settles, all the values that a node can have.
	offered map[string][]string
	// reservedTypes are those that it has capacity reservations for. It is nil when that is not known.
	reservedTypes []string
}

// nodeClassOf finds a pool's settings. Where its class is not given, a node may have more than the defaults give.
func nodeClassOf(view *cluster.View, nodePool *karpenter.NodePool, pool *cluster.Pool) nodeClass {
	provider, name := providerOf(view, nodePool, pool.Members), nodePool.Spec.Template.Spec.NodeClassRef.Name
	class := nodeClass{karpenterProvider: provider, labels: map[string]string{}, offered: map[string][]string{}}
	if name != "" && provider.cloud != "" {
		class.labels[provider.group+"/"+strings.ToLower(provider.kind)] = name
	}
	switch provider {
	case awsProvider:
		noteIfHidden[karpenter.EC2NodeClass](view, pool)
		object, _ := cluster.Get[karpenter.EC2NodeClass](view, "", name)
		class.readEC2(object, nodePool.Spec.Template.Spec.Kubelet)
	case autoModeProvider:
		noteIfHidden[karpenter.AutoModeNodeClass](view, pool)
		object, _ := cluster.Get[karpenter.AutoModeNodeClass](view, "", name)
		class.readAutoMode(object)
	case azureProvider:
		noteIfHidden[karpenter.AKSNodeClass](view, pool)
		object, _ := cluster.Get[karpenter.AKSNodeClass](view, "", name)
		class.readAKS(object)
	}
	return class
}

// providerOf goes by the pool's nodeClassRef. An older snapshot, or a file written by hand, may have only other signs.
func providerOf(view *cluster.View, pool *karpenter.NodePool, members []*cluster.Node) *karpenterProvider {
	known, template := []*karpenterProvider{awsProvider, autoModeProvider, azureProvider}, &pool.Spec.Template.Spec
	if ref := template.NodeClassRef; ref.Kind != "" || ref.Group != "" {
		for _, provider := range known {
			if ref.Group == provider.group || ref.Group == "" && ref.Kind == provider.kind {
				return provider
			}
		}
		return otherProvider
	}
	var keys []string
	types := valuesOn(members, corev1.LabelInstanceTypeStable)
	for _, r := range template.Requirements {
		keys = append(keys, r.Key)
		if r.Key == corev1.LabelInstanceTypeStable {
			types = append(types, r.Values...)
		}
	}
	if len(members) > 0 {
		keys = slices.AppendSeq(keys, maps.Keys(members[0].Object.Labels))
	}
	for _, provider := range known {
		if slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key, provider.labelPrefix) }) {
			return provider
		}
	}
	switch {
	case slices.ContainsFunc(types, awsProvider.lists), view.Provider == "EKS":
		return awsProvider
	case slices.ContainsFunc(types, azureProvider.lists), view.Provider == "AKS":
		return azureProvider
	}
	return otherProvider
}
