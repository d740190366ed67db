package adapters

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/argo"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// addPod adds the pod of a template that is one.
// Mirrors createWorkflowPod, github.com/argoproj/argo-workflows@v4.1.2 workflow/controller.
func (r *workflowRun) addPod(c call) {
	if c.template.Container == nil && c.template.Script == nil && c.template.ContainerSet == nil {
		return
	}
	const maxPods = 100
	if len(r.w.Sets) == maxPods {
		r.unknown("it has more different pods than are judged")
		return
	}
	c.template = r.withDefaults(c.template)
	set := gangSet(cmp.Or(c.template.Name, "inline"), 1, c.at, corev1.PodTemplateSpec{}, c.at)
	set.AddedFor(workload.SpecPath, c.at)
	set.AddedFor(workload.MetadataPath, c.at)
	r.addContainers(set, c)
	r.applySettings(set, c)
	r.addVolumes(set, c)
	set.Template = set.Template.DeepCopy()
	known := r.applyPatch(set, c, r.root.spec.PodSpecPatch, r.root.child(r.root.at, "podSpecPatch")) &&
		r.applyPatch(set, c, c.template.PodSpecPatch, c.scope.child(c.at, "podSpecPatch"))
	for container := range workload.Containers(&set.Template.Spec) {
		container.Image = cmp.Or(container.Image, container.Name)
	}
	if set.Partial = hasVariable(set.Template); dropVariables(set.Template) || !known {
		set.Count, set.Partial, c.doubt = 0, true, "variables decide parts of the pod"
		r.unknown("the pod of the template " + set.Name + " depends on values that are not known here")
	}
	if set.Doubt = c.doubt; c.doubt != "" {
		set.Needed = 0
	}
	if c.scope.foreign {
		// What another object has is all reported where that is referred to.
		for i, origin := range set.Origins {
			if diag.Below(origin.Written.String(), c.at.String()) {
				set.Origins[i].Written, set.Origins[i].Added = c.at, true
			}
		}
	}
	expectReferences(set)
	r.addOnce(set)
}

// addOnce keeps one set for the calls that make the same pod. It is needed if any of them is.
func (r *workflowRun) addOnce(set *workload.PodSet) {
	for _, other := range r.w.Sets {
		if other.Path.String() == set.Path.String() && equality.Semantic.DeepEqual(other.Template, set.Template) {
			if set.Needed > other.Needed {
				other.Count, other.Needed, other.Doubt = set.Count, set.Needed, set.Doubt
			}
			return
		}
	}
	set.Name, set.Stage = uniqueName(r.w, set.Name), len(r.w.Sets)
	r.w.Sets = append(r.w.Sets, set)
}

// withDefaults mirrors mergedTemplateDefaultsInto.
func (r *workflowRun) withDefaults(template *argo.Template) *argo.Template {
	defaults := r.root.spec.TemplateDefaults
	if defaults == nil {
		return template
	}
	result := *merged(defaults, template)
	if template.Container == nil {
		result.Container = nil
	}
	if template.Script == nil {
		result.Script = nil
	}
	if template.ContainerSet == nil {
		result.ContainerSet = nil
	}
	return &result
}

func (r *workflowRun) addContainers(set *workload.PodSet, c call) {
	template, pod, in := c.template, &set.Template.Spec, c.scope
	add := func(container corev1.Container, init bool, at *field.Path) {
		inPod := addContainer(set, workload.Container{Container: &container, Init: init}, at)
		set.WrittenAt(inPod, at)
	}
	main := func(container corev1.Container, name string) {
		container.Name = "main"
		add(container, false, in.child(c.at, name))
	}
	switch {
	case template.Container != nil:
		main(*template.Container, "container")
	case template.Script != nil:
		main(template.Script.Container, "script")
	default:
		for i, container := range template.ContainerSet.Containers {
			container.VolumeMounts = slices.Concat(container.VolumeMounts, template.ContainerSet.VolumeMounts)
			add(container.Container, false, in.index(in.child(c.at, "containerSet", "containers"), i))
		}
	}
	for i, container := range template.Sidecars {
		add(container.Container, false, in.index(in.child(c.at, "sidecars"), i))
	}
	for i, container := range template.InitContainers {
		add(container.Container, true, in.index(in.child(c.at, "initContainers"), i))
	}
	// As Argo is shipped, these two ask for nothing.
	addContainer(set, workload.Container{Container: operatorContainer("wait", "", nil, nil)}, c.at)
	addContainer(set, workload.Container{Container: operatorContainer("init", "", nil, nil), Init: true}, c.at)
	pod.RestartPolicy = corev1.RestartPolicyNever
}

// applySettings mirrors addSchedulingConstraints. A nearer value replaces a farther one whole.
func (r *workflowRun) applySettings(set *workload.PodSet, c call) {
	spec, pod := r.root.spec, &set.Template.Spec
	place := func(to change, from *argo.PodSettings) {
		replace(to, "nodeSelector", &pod.NodeSelector, from.NodeSelector, len(from.NodeSelector) > 0)
		replace(to, "affinity", &pod.Affinity, from.Affinity, from.Affinity != nil)
		replace(to, "tolerations", &pod.Tolerations, from.Tolerations, len(from.Tolerations) > 0)
	}
	apply := func(to change, from *argo.PodSettings) {
		place(to, from)
		replace(to, "schedulerName", &pod.SchedulerName, from.SchedulerName, from.SchedulerName != "")
		replace(to, "serviceAccountName", &pod.ServiceAccountName, from.ServiceAccountName, from.ServiceAccountName != "")
		replace(to, "securityContext", &pod.SecurityContext, from.SecurityContext, from.SecurityContext != nil)
		replace(to, "resourceClaims", &pod.ResourceClaims, from.ResourceClaims, len(from.ResourceClaims) > 0)
		if from.PodResources != nil {
			pod.Resources = from.PodResources
			set.WrittenAt(workload.SpecPath.Child("resources"), to.written.Child("podResources"))
		}
	}
	apply(change{set, workload.SpecPath, r.root.at}, &spec.PodSettings)
	if caller := c.caller; caller != nil && caller.template != nil {
		place(change{set, workload.SpecPath, caller.at}, &r.withDefaults(caller.template).PodSettings)
	}
	ofTemplate := change{set, workload.SpecPath, c.at}
	apply(ofTemplate, &c.template.PodSettings)
	if pod.PriorityClassName = string(spec.PodPriorityClassName); pod.PriorityClassName != "" {
		set.WrittenAt(workload.SpecPath.Child("priorityClassName"), r.root.child(r.root.at, "podPriorityClassName"))
	}
	class := c.template.PriorityClassName
	replace(ofTemplate, "priorityClassName", &pod.PriorityClassName, class, class != "")
	pod.HostNetwork, pod.DNSPolicy = spec.HostNetwork, spec.DNSPolicy
	set.Template.Labels = labels.Merge(spec.PodMetadata.Labels, c.template.Metadata.Labels)
	set.Template.Annotations = labels.Merge(spec.PodMetadata.Annotations, c.template.Metadata.Annotations)
}

// addVolumes mirrors createVolumes and addVolumeReferences: of the workflow's volumes, a pod gets those that it mounts.
func (r *workflowRun) addVolumes(set *workload.PodSet, c call) {
	spec, pod := r.root.spec, &set.Template.Spec
	for _, volume := range c.template.Volumes {
		mountVolume(set, volume.Name, c.template.Volumes, c.at.Child("volumes"))
	}
	for container := range workload.Containers(pod) {
		for _, mount := range container.VolumeMounts {
			if mountVolume(set, mount.Name, spec.Volumes, r.root.at.Child("volumes")) {
				continue
			}
			isNamed := func(claim corev1.PersistentVolumeClaim) bool { return claim.Name == mount.Name }
			if i := slices.IndexFunc(spec.VolumeClaimTemplates, isNamed); i >= 0 {
				addVolume(set, volumeFrom(&spec.VolumeClaimTemplates[i]),
					r.root.index(r.root.child(r.root.at, "volumeClaimTemplates"), i))
			} else if c.caller == nil {
				// A WorkflowTemplate may leave the volume to the workflow that uses it.
				addVolume(set, emptyDir(mount.Name, corev1.StorageMediumDefault), c.at)
			}
		}
	}
}

// applyPatch mirrors ApplyPodSpecPatch of workflow/util. It reports whether the patch could be applied.
func (r *workflowRun) applyPatch(set *workload.PodSet, c call, patch argo.Text, at *field.Path) bool {
	if patch == "" {
		return true
	}
	text := r.resolve(patch, c.inputs)
	if argo.HasVariable(text) {
		return false
	}
	data, _ := yaml.YAMLToJSON([]byte(text))
	before := &set.Template.Spec
	after, ok := patched(before, data)
	if !ok || data == nil {
		return false
	}
	// The patch has put its own containers first.
	workload.KeepOrder(after.Containers, before.Containers, workload.ContainerName)
	workload.KeepOrder(after.InitContainers, before.InitContainers, workload.ContainerName)
	noteChanges(set, workload.SpecPath, before, after, at)
	for container := range workload.Containers(after) {
		if old := container.In(before); old == container.Container {
			set.AddedFor(container.Path(), at)
		} else {
			noteChanges(set, container.Path(), old, container.Container, at)
		}
	}
	set.Template.Spec = *after
	return true
}

// noteChanges lays at a patch each field that it has changed, other than the lists of containers.
func noteChanges[T any](set *workload.PodSet, inPod *field.Path, before, after *T, patch *field.Path) {
	old := reflect.ValueOf(before).Elem()
	for field, value := range reflect.ValueOf(after).Elem().Fields() {
		if field.Type != reflect.TypeFor[[]corev1.Container]() &&
			!equality.Semantic.DeepEqual(value.Interface(), old.FieldByIndex(field.Index).Interface()) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			set.AddedFor(inPod.Child(name), patch)
		}
	}
}
