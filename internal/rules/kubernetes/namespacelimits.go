package kubernetes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidLimitRange = &rules.Rule{
	Name: "invalid-limit-range", Severity: diag.Error,
	Doc: "A LimitRange's amounts do not rise from min over defaultRequest and default to max, " +
		"or it names a type or resource that cannot exist.",
	Example: "limits:\n- type: Container\n  default: {cpu: 8}\n  max: {cpu: 4}",
	Check:   on(checkLimitRange),
}

var invalidResourceQuota = &rules.Rule{
	Name: "invalid-resource-quota", Severity: diag.Error,
	Doc:     "A ResourceQuota limits something that cannot be counted, or has scopes that do not apply to what it limits.",
	Example: "hard:\n  requests.gpu: 8",
	Check:   on(checkResourceQuota),
}

// Mirrors ValidateLimitRange.
func checkLimitRange(at fieldRef, limitRange *corev1.LimitRange) {
	types := sets.Set[string]{}
	for i := range limitRange.Spec.Limits {
		at := at.item("spec.limits", i)
		item := &limitRange.Spec.Limits[i]
		if !strings.Contains(string(item.Type), "/") {
			oneOf(at.child("type"), item.Type, "Container", "Pod", "PersistentVolumeClaim")
		}
		unique(at.child("type"), types, string(item.Type))
		if item.Type == corev1.LimitTypePod {
			forbid(at,
				"for type Pod", option{"default", len(item.Default) > 0}, option{"defaultRequest", len(item.DefaultRequest) > 0})
		}
		if item.Type == corev1.LimitTypePersistentVolumeClaim && !has(item.Min, corev1.ResourceStorage) && !has(item.Max,
			corev1.ResourceStorage) {
			at.refuse("needs storage in min or max")
		}
		checkLimitOrder(at, item)
		checkLimitRatios(at, item)
	}
}

// checkLimitOrder checks that min <= defaultRequest <= default <= max.
func checkLimitOrder(at fieldRef, item *corev1.LimitRangeItem) {
	rising := []struct {
		name    string
		amounts corev1.ResourceList
	}{{"min", item.Min}, {"defaultRequest", item.DefaultRequest}, {"default", item.Default}, {"max", item.Max}}
	for i, lower := range rising {
		for name, amount := range lower.amounts {
			at := at.child(lower.name).key(string(name))
			if item.Type == corev1.LimitTypeContainer || item.Type == corev1.LimitTypePod {
				checkContainerResourceName(at, name)
			}
			for _, upper := range rising[i+1:] {
				if bound, ok := upper.amounts[name]; ok && compare(amount, bound) > 0 {
					at.refuse("is %s, above the %s of %s", text(amount), upper.name, text(bound))
					break
				}
			}
		}
	}
}

// checkLimitRatios checks the default of a resource that cannot be overcommitted, and maxLimitRequestRatio.
func checkLimitRatios(at fieldRef, item *corev1.LimitRangeItem) {
	for name, request := range item.DefaultRequest {
		if limit, ok := item.Default[name]; ok && !mayOvercommit(name) && compare(request, limit) < 0 {
			at.child("defaultRequest").key(string(name)).
				refuse("is %s, and must equal the default of %s", text(request), text(limit))
		}
	}
	for name, ratio := range item.MaxLimitRequestRatio {
		if compare(ratio, *resource.NewQuantity(1, resource.DecimalSI)) < 0 {
			at.child("maxLimitRequestRatio").key(string(name)).refuse("is %s, and must be at least 1", text(ratio))
		}
	}
}

// These are what a quota can limit by a name with no domain, besides huge pages.
var (
	computeQuotas = []string{"pods", "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"}
	claimQuotas   = []string{"persistentvolumeclaims", "requests.storage"}
	otherQuotas   = []string{
		"ephemeral-storage", "requests.ephemeral-storage", "limits.ephemeral-storage", "resourcequotas", "services",
		"services.nodeports", "services.loadbalancers", "replicationcontrollers", "secrets", "configmaps",
	}
)

// Mirrors ValidateResourceQuotaSpec.
func checkResourceQuota(at fieldRef, quota *corev1.ResourceQuota) {
	at = at.child("spec")
	known := slices.Concat(computeQuotas, claimQuotas, otherQuotas)
	var standard []string
	for key, amount := range quota.Spec.Hard {
		at := at.child("hard").key(string(key))
		name := string(key)
		at.notNegative(amount)
		switch {
		case slices.Contains(known, name), strings.HasPrefix(strings.TrimPrefix(name, "requests."),
			corev1.ResourceHugePagesPrefix):
			standard = append(standard, name)
		case !labelKey.allows(name) || !strings.Contains(name, "/"):
			finding := at.report("a quota cannot limit %.80q", name).
				Helpf("write it like requests.cpu, requests.nvidia.com/gpu or count/jobs.batch")
			// "gpu" is one letter from "cpu", but is no typo of it.
			if !strings.Contains(name, "gpu") {
				finding.Suggest(name, known)
			}
		}
	}
	slices.Sort(standard)
	seen := sets.Set[corev1.ResourceQuotaScope]{}
	for i, scope := range quota.Spec.Scopes {
		checkQuotaScope(at.item("scopes", i), scope, standard, seen)
	}
	if quota.Spec.ScopeSelector == nil {
		return
	}
	clear(seen)
	for i, expression := range quota.Spec.ScopeSelector.MatchExpressions {
		at := at.item("scopeSelector.matchExpressions", i)
		scope := expression.ScopeName
		checkQuotaScope(at.child("scopeName"), scope, standard, seen)
		if scope == corev1.ResourceQuotaScopePriorityClass || scope == corev1.ResourceQuotaScopeVolumeAttributesClass ||
			oneOf(at.child("operator"), expression.Operator, "Exists") {
			checkSetOperator(at, string(expression.Operator), len(expression.Values))
		}
	}
}

// Mirrors validateResourceQuotaScopes and validateScopedResourceSelectorRequirement.
func checkQuotaScope(
	at fieldRef, scope corev1.ResourceQuotaScope, limited []string, seen sets.Set[corev1.ResourceQuotaScope],
) {
	if !oneOf(at, scope, "Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass",
		"CrossNamespacePodAffinity", "VolumeAttributesClass") {
		return
	}
	opposite, negated := strings.CutPrefix(string(scope), "Not")
	if seen.Has("Not"+scope) || negated && seen.Has(corev1.ResourceQuotaScope(opposite)) {
		at.refuse("is %s, and the quota has its opposite too", scope)
	}
	seen.Insert(scope)
	applies := computeQuotas
	switch scope {
	case corev1.ResourceQuotaScopeBestEffort:
		applies = []string{"pods"}
	case corev1.ResourceQuotaScopeVolumeAttributesClass:
		applies = claimQuotas
	}
	for _, name := range limited {
		if !slices.Contains(applies, name) {
			at.refuse("is %s, which does not apply to %s", scope, name).Helpf("limit %s in a quota with no scope", name)
			return
		}
	}
}
