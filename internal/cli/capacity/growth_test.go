package capacity_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cli/capacity"
)

func nodePool(name, types, limits, status string) string {
	return `{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: ` + name + `}, status: {` + status + `},
  spec: {limits: {` + limits + `}, template: {spec: {
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: c},
  requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [` + types + `]}]}}}}`
}

func TestGrowth(t *testing.T) {
	view := read(t, node("a", 0, 0, "", ""),
		"{apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: c}}",
		nodePool("limited", "g5.xlarge, g5.2xlarge, g5.12xlarge, g5.48xlarge", "nvidia.com/gpu: 6",
			"resources: {nvidia.com/gpu: 1}"),
		nodePool("unlisted", "z9.large", "cpu: 100", ""),
		nodePool("open", "p5.48xlarge", "", ""),
		nodePool("unready", "p5.48xlarge", "", `conditions: [{type: Ready, status: "False", reason: NoSubnets}]`),
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status}}")
	policy := &v1alpha1.PolicySpec{Pools: []v1alpha1.Pool{{
		Name: "h100", Labels: map[string]string{"pool": "h100"}, Maximum: 3,
		Allocatable: corev1.ResourceList{
			"nvidia.com/gpu": resource.MustParse("8"), "cpu": resource.MustParse("64"), "memory": resource.MustParse("512Gi"),
		},
	}}}
	text := strings.Join(strings.Fields(capacity.Of(view, policy).Text()), " ")
	for _, part := range []string{
		"NodePool limited Karpenter 3 types, up to g5.12xlarge 4 5 5",
		"NodePool unlisted Karpenter not known not known not known not known",
		"NodePool open Karpenter p5.48xlarge 8 no limit no limit",
		"NodePool unready Karpenter p5.48xlarge 8 0 0", "NodePool unready is not Ready (NoSubnets)",
		"pool h100 the autoscaler 64 CPUs, 512Gi 8 2 16",
		"There may be other pools: the ConfigMap",
	} {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %s", part, text)
		}
	}
	policy.PoolsComplete = true
	if unseen := capacity.Of(view, policy).UnseenPools; unseen != nil {
		t.Errorf("the policy has all pools, and yet: %v", unseen)
	}
}
