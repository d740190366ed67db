package adapters

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/argo"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// parameters are the variables whose values are amounts. No other value is kept, so none can reach a message.
type parameters map[string]string

func (p parameters) set(variable, value string) {
	const maxLength = 8
	if _, isAmount := yamldoc.ParseQuantity(value[:min(len(value), maxLength)]); isAmount && len(value) <= maxLength {
		p[variable] = value
	}
}

// resolve replaces the variables that are known, and leaves the others.
func (r *workflowRun) resolve(text argo.Text, inputs parameters) string {
	parts := strings.Split(string(text), "{{")
	for i, part := range parts[1:] {
		variable, rest, closed := strings.Cut(part, "}}")
		variable = strings.TrimSpace(variable)
		if value := cmp.Or(inputs[variable], r.globals[variable]); closed && value != "" {
			parts[i+1] = value + rest
		} else {
			parts[i+1] = "{{" + part
		}
	}
	return strings.Join(parts, "")
}

// inputs returns a template's parameters, given arguments that are written where the caller's inputs hold.
func (r *workflowRun) inputs(template *argo.Template, arguments []argo.Parameter, callers parameters) parameters {
	given := map[string]argo.Text{}
	for _, argument := range arguments {
		given[argument.Name] = argument.Value
	}
	inputs := parameters{}
	for _, input := range template.Inputs.Parameters {
		value, isGiven := given[input.Name]
		if !isGiven && input.ValueFrom == nil {
			value = cmp.Or(input.Value, input.Default)
		}
		inputs.set("inputs.parameters."+input.Name, r.resolve(value, callers))
	}
	return inputs
}

func hasVariable(value any) bool {
	text, _ := json.Marshal(value) // What was decoded from JSON encodes.
	return argo.HasVariable(string(text))
}

// dropVariables empties each field of a pod that has a variable in it, as its value is known only at run time.
// It reports whether one of those bears on where the pod goes.
func dropVariables(pod *corev1.PodTemplateSpec) (bears bool) {
	if !hasVariable(pod) {
		return false
	}
	for _, entries := range []map[string]string{pod.Labels, pod.Annotations} {
		for key, value := range entries {
			if argo.HasVariable(key + value) {
				bears = bears || strings.HasPrefix(key, "kueue.")
				delete(entries, key)
			}
		}
	}
	volumesKnown := !hasVariable(pod.Spec.Volumes)
	for container := range workload.Containers(&pod.Spec) {
		if hasVariable(container.Command) || hasVariable(container.Args) {
			container.Command, container.Args = nil, nil
		}
		if argo.HasVariable(container.Name) {
			container.Name = fmt.Sprintf("unnamed-%t-%d", container.Init, container.Index)
		}
		dropped := dropFields(container.Container)
		bears = bears || slices.Contains(dropped, "Ports") || slices.Contains(dropped, "VolumeMounts")
		container.Image = cmp.Or(container.Image, container.Name)
		if !volumesKnown {
			container.VolumeMounts = nil
		}
	}
	return len(dropFields(&pod.Spec)) > 0 || bears
}

func dropFields[T any](value *T) (dropped []string) {
	for field, inner := range reflect.ValueOf(value).Elem().Fields() {
		if !inner.IsZero() && hasVariable(inner.Interface()) {
			inner.SetZero()
			dropped = append(dropped, field.Name)
		}
	}
	return dropped
}
