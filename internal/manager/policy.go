package manager

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"gomodules.xyz/jsonpatch/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/manager/mirror"
)

// policyStatus tells each Policy whether it is followed, and keeps its last good spec beside it.
type policyStatus struct{ client client.Client }

func (s policyStatus) step(ctx context.Context, state *mirror.State) {
	for _, policy := range state.Policies {
		status := v1alpha1.PolicyStatus{Conditions: slices.Clone(policy.Status.Conditions)}
		if !meta.SetStatusCondition(&status.Conditions, activeCondition(policy)) {
			continue
		}
		if policy.Name == mirror.PolicyName {
			status.LastGood = state.Policy
		}
		if err := s.write(ctx, policy, status); client.IgnoreNotFound(err) != nil && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "Cannot write a Policy's status", "name", policy.Name)
		}
	}
}

func activeCondition(policy *mirror.Policy) metav1.Condition {
	condition := metav1.Condition{
		Type: v1alpha1.PolicyActive, Status: metav1.ConditionFalse, ObservedGeneration: policy.Generation,
	}
	switch {
	case policy.Name != mirror.PolicyName:
		condition.Reason = "Ignored"
		condition.Message = fmt.Sprintf("the manager follows only the Policy named %q", mirror.PolicyName)
	case len(policy.Mistakes) > 0:
		condition.Reason = "Mistakes"
		condition.Message = fmt.Sprintf("the last good spec stays in force: %.8000s",
			strings.Join(policy.Mistakes, "; "))
	default:
		condition.Status = metav1.ConditionTrue
		condition.Reason = "InForce"
		condition.Message = "the spec is in force"
	}
	return condition
}

// write replaces the whole status, as a merge would leave settings in LastGood that the spec has dropped.
func (s policyStatus) write(ctx context.Context, policy *mirror.Policy, status v1alpha1.PolicyStatus) error {
	patch, err := json.Marshal([]jsonpatch.Operation{jsonpatch.NewOperation("add", "/status", status)})
	if err != nil {
		return err
	}
	target := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: policy.Name}}
	target.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("Policy"))
	return s.client.Status().Patch(ctx, target, client.RawPatch(types.JSONPatchType, patch))
}
