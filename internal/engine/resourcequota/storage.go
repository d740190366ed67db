package resourcequota

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// claimAboveQuota is checked with the rules of admission, as a claim makes no pods.
var claimAboveQuota = &rules.Rule{
	Name: "claim-above-quota", Severity: diag.Error, RestsOn: diag.IsNew,
	Doc:     "A PersistentVolumeClaim asks for more than a ResourceQuota has left, so the API server refuses it.",
	Example: "resources:\n  requests: {storage: 500Gi}  # the quota has hard: {requests.storage: 100Gi}",
	Check:   rules.For(judgeClaim),
}

// ClaimRules judge a PersistentVolumeClaim itself.
var ClaimRules = []*rules.Rule{claimAboveQuota}

// storageEntry is one line of a ResourceQuota that counts claims.
// It mirrors pvcEvaluator, k8s.io/kubernetes@v1.36.3 pkg/quota/v1/evaluator/core.
type storageEntry struct {
	quota *corev1.ResourceQuota
	name  corev1.ResourceName
	// class, unless empty, is the only StorageClass that counts.
	class string
	// bytes is set when it sums the claims' sizes, and not their number.
	bytes bool
}

func storageEntries(p *rules.Pass) (entries []storageEntry) {
	for quota := range cluster.List[corev1.ResourceQuota](p.Cluster, p.Namespace) {
		for name := range quota.Spec.Hard {
			e, resource := storageEntry{quota: quota, name: name}, string(name)
			if class, rest, ok := strings.Cut(resource, ".storageclass.storage.k8s.io/"); ok {
				e.class, resource = class, rest
			}
			e.bytes = resource == string(corev1.ResourceRequestsStorage)
			if e.bytes || strings.TrimPrefix(resource, "count/") == string(corev1.ResourcePersistentVolumeClaims) {
				entries = append(entries, e)
			}
		}
	}
	slices.SortFunc(entries, func(a, b storageEntry) int {
		return cmp.Or(cmp.Compare(a.quota.Name, b.quota.Name), cmp.Compare(a.name, b.name))
	})
	return entries
}

// inScope reports whether the quota counts a claim with this VolumeAttributesClass. Other scopes are for pods.
func (e storageEntry) inScope(attributesClass string) bool {
	spec := &e.quota.Spec
	var requirements []corev1.ScopedResourceSelectorRequirement
	if spec.ScopeSelector != nil {
		requirements = slices.Clone(spec.ScopeSelector.MatchExpressions)
	}
	for _, scope := range spec.Scopes {
		requirements = append(requirements,
			corev1.ScopedResourceSelectorRequirement{ScopeName: scope, Operator: corev1.ScopeSelectorOpExists})
	}
	return !slices.ContainsFunc(requirements, func(r corev1.ScopedResourceSelectorRequirement) bool {
		matches := attributesClass != "" && (len(r.Values) == 0 || slices.Contains(r.Values, attributesClass))
		negated := r.Operator == corev1.ScopeSelectorOpNotIn || r.Operator == corev1.ScopeSelectorOpDoesNotExist
		return r.ScopeName != corev1.ResourceQuotaScopeVolumeAttributesClass || matches == negated
	})
}

// of returns what one claim counts.
func (e storageEntry) of(class string, size int64, attributesClass *string) int64 {
	switch {
	case e.class != "" && e.class != class, !e.inScope(ptr.Deref(attributesClass, "")):
		return 0
	case e.bytes:
		return size
	}
	return 1
}

func (e storageEntry) ofClaim(view *cluster.View, claim *corev1.PersistentVolumeClaim) int64 {
	class := ""
	if e.class != "" {
		class = volumes.ClassOf(view, claim)
	}
	return e.of(class, volumes.SizeOf(claim.Spec.Resources.Requests), claim.Spec.VolumeAttributesClassName)
}

func (e storageEntry) value(list corev1.ResourceList) int64 {
	return cluster.AmountOf(e.name, list[e.name]).Value
}

// text formats an amount with its unit, and number without.
func (e storageEntry) text(value int64) string {
	text := diag.Count(value, "PersistentVolumeClaim")
	if e.bytes {
		text = e.number(value) + " of storage"
	}
	if e.class != "" {
		text += " in StorageClass " + e.class
	}
	return text
}

func (e storageEntry) number(value int64) string {
	if e.bytes {
		return volumes.SizeText(value)
	}
	return strconv.FormatInt(value, 10)
}

// usage sums the claims that the cluster has. Those that outlive their pods are permanent.
func (e storageEntry) usage(p *rules.Pass) (used usage) {
	kind, owners := kinds.For[corev1.PersistentVolumeClaim](), volumes.UsageOf(p.Cluster).Owners
	var own func(*cluster.Pod) bool
	if p.Workload != nil {
		own = placement.OwnPods(p)
	}
	for listed := range cluster.List[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace) {
		claim, stored := p.Cluster.Stored(kind, p.Namespace, listed.Name).(*corev1.PersistentVolumeClaim)
		if !stored {
			continue
		}
		value := e.ofClaim(p.Cluster, claim)
		used.all += value
		pod := owners[types.NamespacedName{Namespace: p.Namespace, Name: claim.Name}]
		if pod != nil && own != nil && own(pod) {
			used.own += value
		} else if pod == nil && !slices.ContainsFunc(claim.OwnerReferences, isPod) {
			used.permanent += value
		}
	}
	if _, stated := e.quota.Status.Used[e.name]; stated {
		used.all = e.value(e.quota.Status.Used)
	}
	used.permanent = min(used.permanent, used.all)
	return used
}

func isPod(owner metav1.OwnerReference) bool { return owner.Kind == "Pod" }

func judgeClaim(p *rules.Pass, claim *corev1.PersistentVolumeClaim) {
	for _, e := range storageEntries(p) {
		more := e.ofClaim(p.Cluster, claim)
		if old, ok := p.Old.(*corev1.PersistentVolumeClaim); ok {
			grown := *old
			grown.Spec.Resources = claim.Spec.Resources
			more = e.ofClaim(p.Cluster, &grown) - e.ofClaim(p.Cluster, old)
		}
		hard := e.value(e.quota.Spec.Hard)
		if left := max(hard-e.usage(p).all, 0); more > left {
			p.Report(workload.SpecPath.Child("resources", "requests").Key(string(corev1.ResourceStorage)),
				"it needs %s, and ResourceQuota %s has %s of %s left", e.text(more), e.quota.Name, e.number(left), e.number(hard)).
				Helpf("ask for less, delete a claim that is no longer needed, or have %s raised", e.name)
			return
		}
	}
}

// judgeStorage reports the ResourceQuotas that keep the claims of a workload's pods from being created.
func judgeStorage(p *rules.Pass) {
	if !slices.ContainsFunc(p.Workload.Sets, volumes.HasClaims) {
		return
	}
	for _, e := range storageEntries(p) {
		e.judge(p)
	}
}

// storageNeed is what the new claims of some pods count, and the one that counts most.
type storageNeed struct {
	total, largest int64
	set            *workload.PodSet
	claim          *volumes.Claim
}

// need sums the claims that some pods of each set lack. Those in made are left out.
func (e storageEntry) need(p *rules.Pass, pods []*workload.PodSet, count podCount, made sets.Set[string]) storageNeed {
	var need storageNeed
	counted := made.Clone()
	for _, set := range pods {
		n := int(count(set))
		for _, claim := range volumes.ClaimsOf(p.Context, set, n) {
			missing := int64(max(n-claim.Existing, 0))
			if !claim.PerPod() {
				missing = min(missing, int64(1-claim.Existing))
				if counted.Has(claim.Name) {
					continue
				}
				counted.Insert(claim.Name)
			}
			each := e.of(claim.Class, claim.Size, claim.Object.Spec.VolumeAttributesClassName)
			// This saturates at a size that is above any quota and still adds up.
			part := min(each, math.MaxInt64>>8/max(missing, 1)) * missing
			need.total += part
			if part > need.largest {
				need.largest, need.set, need.claim = part, set, claim
			}
		}
	}
	return need
}

// planned returns what the claims of earlier plans count, and the names of those that pods can share.
func (e storageEntry) planned(p *rules.Pass) (total int64, names sets.Set[string]) {
	names = sets.New[string]()
	for _, pod := range volumes.UsageOf(p.Cluster).Planned {
		for _, claim := range pod.PlannedVolumes {
			if pod.Namespace != p.Namespace || !claim.NewClaim || names.Has(claim.Claim) {
				continue
			}
			total += e.of(claim.Class, claim.Size, nil)
			if claim.Claim != "" {
				names.Insert(claim.Claim)
			}
		}
	}
	return total, names
}

// toStart returns the most that the claims of the pods which must exist together count.
func (e storageEntry) toStart(p *rules.Pass, made sets.Set[string]) (most storageNeed) {
	needed := func(set *workload.PodSet) int32 { return set.Needed }
	for _, group := range p.Workload.Together(needed) {
		if need := e.need(p, group, needed, made); need.total > most.total {
			most = need
		}
	}
	return most
}

func (e storageEntry) judge(p *rules.Pass) {
	planned, made := e.planned(p)
	whole := e.need(p, p.Workload.Sets, func(set *workload.PodSet) int32 { return set.Count }, made)
	if whole.total == 0 {
		return
	}
	if _, stated := e.quota.Status.Used[e.name]; !stated {
		cluster.RequireKnown[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace)
	}
	hard, used, need := e.value(e.quota.Spec.Hard), e.usage(p), e.toStart(p, made)
	left := max(hard-used.all+used.own-planned, 0)
	if whole.total > left {
		// Only the claims themselves show how much of what is used will come back.
		cluster.RequireKnown[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace)
	}
	switch {
	case need.total > max(hard-used.permanent, 0) && !need.claim.MayExist:
		finding := p.Pods(need.set).ReportAs(aboveQuota, need.claim.Path(),
			"it needs %s to start, and ResourceQuota %s allows only %s",
			e.text(need.total), e.quota.Name, e.number(hard))
		if used.permanent > 0 {
			finding.Notef("claims that outlive their pods keep %s of that", e.number(used.permanent))
		}
		finding.Helpf("ask for less, delete a claim that is no longer needed, or have %s raised", e.name)
	case need.total > left:
		p.Pods(need.set).ReportAs(waitsForQuota, need.claim.Path(),
			"it needs %s to start, and ResourceQuota %s has %s of %s left",
			e.text(need.total), e.quota.Name, e.number(left), e.number(hard))
	case whole.total > left && !p.Workload.EveryNode:
		p.ReportAs(quotaHoldsFewer, whole.set.CountPath,
			"its pods need %s in all, and ResourceQuota %s has %s of %s left, so some do not get their claims",
			e.text(whole.total), e.quota.Name, e.number(left), e.number(hard))
	}
}
