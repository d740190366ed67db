//go:build integration

package karpenter

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/testing/differential"
)

// awsClasses stand where Karpenter has kwok's. They leave every setting at its default.
const awsClasses = `apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec: {amiSelectorTerms: [{alias: al2023@latest}]}
status:
  conditions: [{type: Ready, status: "True", reason: Ready}]
  subnets: [{zone: north-1a}, {zone: north-1b}, {zone: north-1c}]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: broken}
spec: {amiSelectorTerms: [{alias: al2023@latest}]}
status:
  conditions: [{type: Ready, status: "False", reason: SubnetsNotFound}]
---
apiVersion: v1
kind: Node
metadata: {name: system, labels: {kubernetes.io/hostname: system}}
spec: {taints: [{key: CriticalAddonsOnly, effect: NoSchedule}]}
status:
  allocatable: {cpu: 2, memory: 8Gi, pods: 29}
  conditions: [{type: Ready, status: "True"}]
`

// prediction is willrun's answer, with the cluster that it was given.
type prediction struct {
	verdict diag.Verdict
	reasons string
	// types are those of the nodes that it expects.
	types   []string
	cluster []byte
}

func (s *scenario) predict() (*prediction, error) {
	objects := slices.Concat(
		asObjects(s.pools), asObjects(s.overlays), asObjects(s.daemonSets), asObjects(s.nodes), s.storage)
	p := &prediction{cluster: append([]byte(awsClasses), differential.Documents(objects...)...)}
	view, err := differential.ReadCluster(p.cluster)
	if err != nil {
		return nil, err
	}
	result := engine.Engine{Cluster: view}.Check(engine.Request{Object: s.workload(), Operation: engine.Apply})
	p.verdict = result.Verdict
	p.reasons = differential.Reasons(result)
	if result.Plan != nil {
		for _, node := range result.Plan.NewNodes {
			p.types = append(p.types, node.Label(typeLabel))
		}
	}
	return p, nil
}

func asObjects[T metav1.Object](list []T) (objects []metav1.Object) {
	for _, object := range list {
		objects = append(objects, object)
	}
	return objects
}
