package kubernetes

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var versionDependent = &rules.Rule{
	Name: "refused-by-some-versions", Severity: diag.Warning,
	Doc: "Some Kubernetes versions or feature gates refuse this and others accept it. The finding says which. " +
		"Where the cluster's nodes show a version that refuses it, it is an error of its own rule.",
	Example: "tolerations:\n- {key: tier, operator: Gt, value: \"3\"}",
}

var newerThanCluster = &rules.Rule{
	Name: "newer-than-cluster", Severity: diag.Warning,
	Doc: "The object uses a feature that is off by default in the version of the cluster's nodes. " +
		"The API server would drop the field, or refuse it.",
	Example: "volumes:\n- name: weights\n  image: {reference: weights:1}   # on Kubernetes 1.34",
	Check: onBuiltinFields(func(at fieldRef, version fieldVersion) {
		if lackedByServer(at, version) {
			return
		}
		warnOfNewerField(at, version)
		// The check's first run has no path yet.
		if path := at.written(); path != "" && version.added > at.pass.Cluster.Minor {
			at.pass.Assume(diag.Assumption{
				Reason: fmt.Sprintf("the API server refuses %s unless it has Kubernetes 1.%d, which its nodes do not show",
					subject(path), version.added),
				Weakens: diag.Accepted, Path: path, Help: "run kubectl version to see the server's version",
			})
		}
	}),
	CheckPods: onPods(func(at fieldRef, pod *corev1.PodSpec) {
		have := at.pass.Cluster.Minor
		if have == 0 {
			return
		}
		// An operator's requests are not validated strictly, so its pods only lose the field.
		if !at.pass.Kind.Is(kinds.Builtin) {
			eachRecentField(at, pod, have, warnOfNewerField)
		}
		if have < sinceContainerRestartRules {
			eachOwnRestartPolicy(at, pod, warnOfNewerField)
		}
	}),
}

var fieldNotServed = &rules.Rule{
	Name: "field-not-in-cluster-version", Severity: diag.Error,
	Doc: "The field was added to Kubernetes after the version of the cluster's API server, which refuses it as unknown. " +
		"The server is at most three minor versions newer than its nodes.",
	Example: "volumeMounts:\n- {name: data, mountPath: /data, bindMountOptions: [noexec]}   # on Kubernetes 1.33",
	Check: onBuiltinFields(func(at fieldRef, version fieldVersion) {
		if lackedByServer(at, version) {
			at.refuse("is a field of Kubernetes 1.%d, and with nodes of 1.%d the API server has 1.%d at most",
				version.added, at.pass.Cluster.Minor, at.pass.Cluster.Minor+maxKubeletSkew).
				Helpf("remove it")
		}
	}),
}

// maxKubeletSkew is by how many minor versions a kubelet may be older than its API server.
const maxKubeletSkew = 3

func lackedByServer(at fieldRef, version fieldVersion) bool {
	return version.added > at.pass.Cluster.Minor+maxKubeletSkew
}

// onBuiltinFields adapts a check of each field of a built-in object that the nodes' version does not keep by default.
func onBuiltinFields(check func(fieldRef, fieldVersion)) func(*rules.Pass) {
	checkAll := onObjects(func(at fieldRef, object kinds.Object) {
		eachRecentField(at, object, at.pass.Cluster.Minor, check)
	})
	return func(p *rules.Pass) {
		// An object with a UID comes from a server, which has kept its fields. One in another version has been converted.
		if p.Cluster.Minor > 0 && p.Kind.HasProtobuf() && p.Object.GetUID() == "" {
			checkAll(p)
		}
	}
}

func warnOfNewerField(at fieldRef, version fieldVersion) {
	switch have := at.pass.Cluster.Minor; {
	case version.added > have:
		at.refuse("is a field of Kubernetes 1.%d, and the newest node has 1.%d", version.added, have)
	case version.enabled == offByDefault:
		at.refuse("needs a feature gate that is off by default")
	default:
		at.refuse("needs Kubernetes 1.%d or a feature gate, and the newest node has 1.%d", version.enabled, have)
	}
}

// assumedMinor is the least version that a cluster is taken to have when no node shows one.
const assumedMinor = 34

// minor returns the least version that the API server can have.
func (r fieldRef) minor() int { return cmp.Or(r.pass.Cluster.Minor, assumedMinor) }

// since is rejectedOnlyBy for what Kubernetes refuses from a minor version on, unless the cluster is so new.
func (r fieldRef) since(minor int) fieldRef {
	if r.location == nil || r.minor() >= minor {
		return r
	}
	return r.rejectedOnlyBy(fmt.Sprintf("Kubernetes 1.%d and later", minor))
}

// eachOwnRestartPolicy visits the restartPolicy of containers that are no sidecars. The field is old, and that use new.
func eachOwnRestartPolicy(at fieldRef, pod *corev1.PodSpec, visit func(fieldRef, fieldVersion)) {
	for container := range workload.Containers(pod) {
		if container.RestartPolicy != nil && (!container.Init || isPlainInitContainer(container)) {
			visit(at.container(container).child("restartPolicy"), fieldVersion{enabled: sinceContainerRestartRules})
		}
	}
}

// newestFeature returns the least minor version that keeps all fields of a pod that any version keeps by default.
func newestFeature(pod *corev1.PodSpec) (minor int) {
	visit := func(_ fieldRef, version fieldVersion) {
		if version.enabled != offByDefault {
			minor = max(minor, version.enabled)
		}
	}
	eachRecentField(fieldRef{}, pod, oldestMinor, visit)
	eachOwnRestartPolicy(fieldRef{}, pod, visit)
	return minor
}
