// Package volumes finds out what the PersistentVolumeClaims of a pod set ask of nodes, and what could serve them.
// It restates the PersistentVolume controller and the scheduler's plugins VolumeBinding, VolumeZone and
// NodeVolumeLimits, k8s.io/kubernetes@v1.36.3. Upstream's own helpers would link client-go's scheme.
//
// A claim that the pods name is shared by all of them. An ephemeral volume or a claim template is one claim for each
// pod. Only ephemeral claims give their disks and room back when their pods finish. A proof may not assume that a new
// node brings no disk, that an unknown driver enforces ReadWriteOnce, or that a new volume takes its whole size off the
// reported capacity: such cases are unknown.
package volumes

import (
	"fmt"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Claim is one volume of a pod that has a PersistentVolumeClaim. It is for one goroutine.
type Claim struct {
	// Volume is the pod's volume, and Index its place among those.
	Volume *corev1.Volume
	Index  int
	// Name is that of the claim which all pods share. It is empty where each pod gets a claim of its own.
	Name   string
	Object *corev1.PersistentVolumeClaim
	// Class names the StorageClass, which may be the default one.
	Class string
	Size  int64
	// Driver is the CSI driver against whose attach limit the volume counts, or "".
	Driver string
	// Existing is how many of the claims the cluster has already.
	Existing int
	// MayExist is set when it may have more, as its claims could not be listed.
	MayExist bool

	// Bound is set when the claim has its volume, or names it.
	Bound bool
	// Reach is the nodes that can use the volume that is bound, or one that is provisioned.
	Reach Reach
	// SelectedNode is the node for which a volume is being provisioned.
	SelectedNode string
	// Volumes are the PersistentVolumes that would do, the preferred first. Each serves one claim.
	Volumes Sources
	// MaxUnbound is how many pods can take a volume that is not Retained for them.
	MaxUnbound int
	// Provisions is set when the class can make a volume. Capacities, unless nil, says where it has room for one.
	Provisions bool
	Capacities *Sources
	// Outcomes are where the volume may come to be, if it is bound without regard to the pod.
	Outcomes []Reach
	// OneNode and OnePod are set when the pods that share the claim must be on one node, or cannot run at once.
	OneNode, OnePod bool
	// OneNodeUnproved is set when OneNode rests on the access mode alone, which not every driver enforces.
	OneNodeUnproved bool

	// Mismatch says why no PersistentVolume would do.
	Mismatch string
	// Obstacle, unless nil, keeps the claim from getting a volume on any node. The claim then rules out no node.
	Obstacle *Obstacle
	// Uncertain says why the pods may not get the volume, and Doubt why it may rule out fewer nodes than it seems to.
	Uncertain, Doubt string
}

// Obstacle is why a claim cannot be used.
type Obstacle struct {
	Message, Help string
	// AccessMode is set when the cause is a mode that the driver cannot give, and MissingClass when it is the class.
	AccessMode, MissingClass bool
}

// Scarce reports whether the volume of one such claim can leave less for another.
func (c *Claim) Scarce() bool { return len(c.Volumes.All) > 0 || c.Capacities != nil }

// PerPod reports whether each pod gets a claim of its own.
func (c *Claim) PerPod() bool { return c.Name == "" }

// Path returns where a pod has the claim.
func (c *Claim) Path() *field.Path {
	path := workload.SpecPath.Child("volumes").Index(c.Index)
	if c.Volume.PersistentVolumeClaim != nil {
		return path.Child("persistentVolumeClaim", "claimName")
	}
	return path
}

// String is how a message calls the claim.
func (c *Claim) String() string {
	if c.PerPod() {
		return fmt.Sprintf("the claim of volume %q", c.Volume.Name)
	}
	return fmt.Sprintf("claim %q", c.Name)
}

// SizeText formats a number of bytes.
func SizeText(size int64) string {
	return cluster.Amount{Name: corev1.ResourceStorage, Value: size}.Text()
}

// SizeOf returns the bytes of storage in a list.
func SizeOf(list corev1.ResourceList) int64 {
	return cluster.AmountOf(corev1.ResourceStorage, list[corev1.ResourceStorage]).Value
}

// Required returns what every node that can use the claim must match, or nil.
func (c *Claim) Required() *corev1.NodeSelector {
	if len(c.Volumes.All) > 0 {
		return nil
	}
	return c.Reach.Terms()
}

// AppendKeys appends the node labels that the claim reads.
func (c *Claim) AppendKeys(keys []string) []string {
	keys = append(c.Reach.appendKeys(keys), c.Volumes.keys...)
	if c.Capacities != nil {
		keys = append(keys, c.Capacities.keys...)
	}
	if c.SelectedNode != "" {
		keys = append(keys, cluster.ByName)
	}
	return keys
}

// MayUse reports whether a node could have the volume, if no other claim were in the way.
func (c *Claim) MayUse(node *cluster.Node) bool {
	if c.SelectedNode != "" && c.SelectedNode != node.Name() {
		return false
	}
	return len(c.Volumes.From(node)) > 0 || (c.Bound || c.Provisions) && c.Reach.Includes(node)
}

func hasClaim(volume *corev1.Volume) bool {
	return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil && volume.Ephemeral.VolumeClaimTemplate != nil
}

// HasClaims reports whether the pods of a set have any claim.
func HasClaims(set *workload.PodSet) bool {
	for i := range set.Pod.Spec.Volumes {
		if hasClaim(&set.Pod.Spec.Volumes[i]) {
			return true
		}
	}
	return false
}

// ClaimsOf returns the claims of the first pods of a set. One that does not exist, or is not known, is left out.
func ClaimsOf(ctx workload.Context, set *workload.PodSet, pods int) (claims []*Claim) {
	for i := range set.Pod.Spec.Volumes {
		volume := &set.Pod.Spec.Volumes[i]
		if !hasClaim(volume) {
			continue
		}
		r := resolver{
			Claim: &Claim{Volume: volume, Index: i, MaxUnbound: math.MaxInt},
			view:  ctx.Cluster, namespace: ctx.Namespace, set: set, pods: pods,
		}
		r.findObject()
		mountedTwice := func(other *Claim) bool { return !r.PerPod() && other.Name == r.Name }
		if r.Object != nil && !slices.ContainsFunc(claims, mountedTwice) {
			r.resolve()
			claims = append(claims, r.Claim)
		}
	}
	return claims
}

// resolver fills in a Claim.
type resolver struct {
	*Claim
	view      *cluster.View
	namespace string
	set       *workload.PodSet
	pods      int
	// retained are the volumes that a controller's claims have from before.
	retained []*Source
}

// findObject finds the claim, or else makes it from its template.
func (r *resolver) findObject() {
	if source := r.Volume.PersistentVolumeClaim; source != nil {
		r.findNamed(r.view, source.ClaimName)
		return
	}
	created, isCreated := r.set.CreatedClaim(r.Volume.Name)
	switch {
	case isCreated && created.Shared:
		r.findNamed(optional[corev1.PersistentVolumeClaim](r.view, r.namespace), created.Name(0))
	case isCreated:
		r.findRetained(created)
	case r.set.Path == nil && r.set.Pod.Name != "":
		r.findNamed(r.view.Unrecorded(), r.set.Pod.Name+"-"+r.Volume.Name)
		if r.Object == nil {
			r.Name = ""
		}
	}
	if r.Object == nil {
		template := r.Volume.Ephemeral.VolumeClaimTemplate
		r.Object = &corev1.PersistentVolumeClaim{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	}
}

func (r *resolver) findNamed(view *cluster.View, name string) {
	r.Name = name
	r.Object, _ = cluster.Get[corev1.PersistentVolumeClaim](view, r.namespace, name)
	if view.Stored(kinds.For[corev1.PersistentVolumeClaim](), r.namespace, name) != nil {
		r.Existing = 1
	} else {
		r.doubtIsNew()
	}
}

func (r *resolver) doubtIsNew() {
	if r.view.Hidden(kinds.For[corev1.PersistentVolumeClaim](), r.namespace) {
		r.MayExist = true
		r.Doubt = "the cluster may have " + r.String() + " already: its persistentvolumeclaims are not known"
	}
}

// maxRetained bounds the pods whose claims are looked up.
const maxRetained = 10_000

// findRetained finds the claims that outlive their pods, as a StatefulSet's do, and that the pods get back.
func (r *resolver) findRetained(created workload.CreatedClaim) {
	r.doubtIsNew()
	view := optional[corev1.PersistentVolumeClaim](r.view, r.namespace)
	pods := int(r.set.Count)
	if created.InOrder {
		pods = r.pods
	}
	for pod := range min(pods, maxRetained) {
		claim, volume := lookUp(view, r.namespace, created.Name(pod))
		if claim != nil || volume != nil {
			r.Existing++
		}
		switch {
		case volume != nil:
			r.retained = append(r.retained, &Source{Name: volume.Name, Reach: boundReach(volume), Retained: true})
		case claim != nil && isBound(claim):
			cluster.RequireKnown[corev1.PersistentVolume](r.view, "")
			r.retained = append(r.retained, &Source{Name: r.namespace + "/" + claim.Name, Retained: true})
		}
	}
	if len(r.retained) > 0 {
		r.MaxUnbound = pods - len(r.retained)
	}
}

func isBound(claim *corev1.PersistentVolumeClaim) bool {
	return claim.Spec.VolumeName != "" || claim.Status.Phase == corev1.ClaimBound
}

// optional returns a view for looking up a kind that a cluster may well have none of.
// The read is recorded as one that only matters where the kind could not be listed.
func optional[T any](view *cluster.View, namespace string) *cluster.View {
	view.Objects(kinds.For[T](), namespace)
	return view.Unrecorded()
}
