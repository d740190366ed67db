package cloudpools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// A format is what one command prints of a pool or a cluster.
type format struct {
	matches func(*yamldoc.Node) bool
	read    func(*yamldoc.Node) (Description, error)
}

var formats = []format{
	{isEksctl, readEksctl},
	{func(n *yamldoc.Node) bool { return has(yamldoc.Get(n, "nodegroup"), "nodegroupName") }, readEKSAnswer},
	{func(n *yamldoc.Node) bool { return has(n, "nodegroupName") }, readEKS},
	{func(n *yamldoc.Node) bool { return has(yamldoc.Get(n, "config"), "machineType") }, readGKEPool},
	{func(n *yamldoc.Node) bool { return has(n, "nodePools", "currentMasterVersion") && has(n, "name") }, readGKECluster},
	{func(n *yamldoc.Node) bool { return has(n, "vmSize", "virtualMachinesProfile") }, readAKSPool},
	{func(n *yamldoc.Node) bool { return has(n, "agentPoolProfiles") }, readAKSCluster},
}

// has reports whether a map has any of some keys.
func has(node *yamldoc.Node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return yamldoc.Get(node, key) != nil })
}

func formatOf(node *yamldoc.Node) *format {
	at := slices.IndexFunc(formats, func(f format) bool { return f.matches(node) })
	if at < 0 || has(node, "apiVersion") && !isEksctl(node) {
		return nil
	}
	return &formats[at]
}

// Recognizes reports whether a document is one that Read takes.
func Recognizes(root *yamldoc.Node) bool {
	if yamldoc.IsList(root) && len(root.Content) > 0 {
		root = yamldoc.Follow(root.Content[0])
	}
	return formatOf(root) != nil
}

// Read decodes a document that Recognizes accepts. An error never quotes a value, other than a cluster's name.
func Read(root *yamldoc.Node) (all Description, err error) {
	if !yamldoc.IsList(root) {
		return formatOf(root).read(root)
	}
	for i, item := range root.Content {
		item = yamldoc.Follow(item)
		form := formatOf(item)
		if form == nil {
			return all, fmt.Errorf("item %d of the list is not a node pool", i+1)
		}
		one, err := form.read(item)
		if err != nil {
			return all, fmt.Errorf("item %d of the list: %w", i+1, err)
		}
		if err := all.Add(&one); err != nil {
			return all, err
		}
	}
	// No command lists EKS's groups with their sizes, so such a list is one that a person has gathered.
	all.Listed = all.Listed || all.Provider != EKS
	return all, nil
}

// Add lays a later description over this one. A pool replaces one with the same name.
func (d *Description) Add(later *Description) error {
	switch {
	case d.Provider != "" && d.Provider != later.Provider:
		return fmt.Errorf("these node pools are of %s, and those before of %s", later.Provider, d.Provider)
	case d.Cluster != "" && later.Cluster != "" && !strings.EqualFold(d.Cluster, later.Cluster):
		return fmt.Errorf("these node pools are of the cluster %q, and those before of %q", later.Cluster, d.Cluster)
	}
	d.Provider, d.Cluster = later.Provider, cmp.Or(d.Cluster, later.Cluster)
	d.Listed, d.GKECluster = d.Listed || later.Listed, cmp.Or(later.GKECluster, d.GKECluster)
	d.HasKarpenter, d.HasAutoscaler = d.HasKarpenter || later.HasKarpenter, d.HasAutoscaler || later.HasAutoscaler
	replaced := later.Names()
	d.GKE = append(without(d.GKE, replaced), later.GKE...)
	d.AKS = append(without(d.AKS, replaced), later.AKS...)
	d.EKS = append(without(d.EKS, replaced), later.EKS...)
	d.Eksctl = append(without(d.Eksctl, replaced), later.Eksctl...)
	return nil
}

// Names returns those of all pools.
func (d *Description) Names() []string {
	return slices.Concat(namesOf(d.GKE), namesOf(d.AKS), namesOf(d.EKS), namesOf(d.Eksctl))
}

type named interface{ name() string }

func (p GKENodePool) name() string  { return p.Name }
func (p AKSNodePool) name() string  { return p.Name }
func (g EKSNodegroup) name() string { return g.Name }
func (g EksctlGroup) name() string  { return g.Name }

func namesOf[P named](pools []P) (names []string) {
	for _, pool := range pools {
		names = append(names, pool.name())
	}
	return names
}

func without[P named](pools []P, names []string) []P {
	return slices.DeleteFunc(pools, func(pool P) bool { return slices.Contains(names, pool.name()) })
}

// decode ignores the case of keys, as az spells osDiskSizeGB in two ways.
func decode[T any](node *yamldoc.Node) (value T, err error) {
	err = json.Unmarshal(yamldoc.AppendJSON(nil, node), &value, json.MatchCaseInsensitiveNames(true))
	// The library's own message may quote the value.
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		field := strings.Join(slices.Collect(wrong.JSONPointer.Tokens()), ".")
		return value, fmt.Errorf("%s has a value of the wrong type", field)
	} else if err != nil {
		return value, errors.New("a field is there twice")
	}
	return value, nil
}

// errCutDown is for a pool that would look fixed or empty only because a query has left its counts out.
var errCutDown = errors.New("this node pool lacks its name or its counts: save the command's whole output")

// checked returns a description once it is known that its pools have names.
func checked(d *Description, err error) (Description, error) {
	if err == nil && slices.Contains(d.Names(), "") {
		err = errCutDown
	}
	return *d, err
}

func readGKEPool(node *yamldoc.Node) (Description, error) {
	if !has(node, "autoscaling", "initialNodeCount", "selfLink") {
		return Description{}, errCutDown
	}
	pool, err := decode[GKENodePool](node)
	return checked(&Description{
		Provider: GKE, Cluster: PathValue(pool.SelfLink, "clusters"), GKE: []GKENodePool{pool},
	}, err)
}

func readGKECluster(node *yamldoc.Node) (Description, error) {
	cluster, err := decode[GKECluster](node)
	return checked(&Description{
		Provider: GKE, Cluster: cluster.Name, Listed: true, GKECluster: &cluster, GKE: cluster.NodePools,
	}, err)
}

func readAKSPool(node *yamldoc.Node) (Description, error) {
	if !has(node, "enableAutoScaling", "id") {
		return Description{}, errCutDown
	}
	pool, err := decode[AKSNodePool](node)
	return checked(&Description{
		Provider: AKS, Cluster: PathValue(pool.ID, "managedClusters"), AKS: []AKSNodePool{pool},
	}, err)
}

func readAKSCluster(node *yamldoc.Node) (Description, error) {
	cluster, err := decode[AKSCluster](node)
	return checked(&Description{
		Provider: AKS, Cluster: cluster.Name, Listed: true, AKS: cluster.AgentPoolProfiles,
		HasKarpenter: cluster.NodeProvisioningProfile.Mode == "Auto",
	}, err)
}

func readEKSAnswer(node *yamldoc.Node) (Description, error) {
	return readEKS(yamldoc.Get(node, "nodegroup"))
}

func readEKS(node *yamldoc.Node) (Description, error) {
	if !has(yamldoc.Get(node, "scalingConfig"), "maxSize") {
		return Description{}, errCutDown
	}
	group, err := decode[EKSNodegroup](node)
	return checked(&Description{
		Provider: EKS, Cluster: group.ClusterName, EKS: []EKSNodegroup{group}, HasAutoscaler: group.Tags.Discovered(),
	}, err)
}

func isEksctl(node *yamldoc.Node) bool {
	return strings.HasPrefix(yamldoc.GetString(node, "apiVersion"), "eksctl.io/") &&
		yamldoc.GetString(node, "kind") == "ClusterConfig"
}

func readEksctl(node *yamldoc.Node) (Description, error) {
	config, err := decode[EksctlConfig](node)
	for i := range config.ManagedNodeGroups {
		config.ManagedNodeGroups[i].Managed = true
	}
	groups := slices.Concat(config.NodeGroups, config.ManagedNodeGroups)
	identities := slices.Concat(config.IAM.ServiceAccounts, config.IAM.PodIdentityAssociations)
	return checked(&Description{
		Provider: EKS, Cluster: config.Metadata.Name, Listed: true, Eksctl: groups,
		HasKarpenter: bool(config.Karpenter) || config.AutoModeConfig.Enabled,
		HasAutoscaler: slices.ContainsFunc(groups, EksctlGroup.Discovered) ||
			slices.ContainsFunc(identities, func(i EksctlIdentity) bool { return i.WellKnownPolicies.AutoScaler }),
	}, err)
}

// NearMiss says what to save in place of a document that is a cloud tool's other output. Else it returns "".
func NearMiss(root *yamldoc.Node) string {
	const eks = ": save aws eks describe-nodegroup for each group, or give the eksctl file"
	switch {
	case root == nil || has(root, "apiVersion"):
	case yamldoc.IsList(root) && len(root.Content) == 0:
		return "the list is empty, so it describes no node pool: check the cluster, location and account of the command"
	case yamldoc.IsList(root) && has(root.Content[0], "NodeInstanceRoleARN"):
		return "eksctl get nodegroup shows no labels or taints" + eks
	case has(root, "nodegroups"):
		return "aws eks list-nodegroups shows only the names of the groups" + eks
	case has(yamldoc.Get(root, "cluster"), "arn", "roleArn"):
		return "aws eks describe-cluster shows no node group" + eks
	case has(root, "AutoScalingGroups"):
		return "willrun does not read Auto Scaling groups" + eks
	case yamldoc.TypeOf(root) != yamldoc.String:
	case strings.Contains(root.Value, "MACHINE_TYPE") || strings.Contains(root.Value, "VmSize") ||
		strings.HasPrefix(root.Value, "NODEGROUP"):
		return "this is a table for people: run the command again with --format json for gcloud, else --output json"
	}
	return ""
}
