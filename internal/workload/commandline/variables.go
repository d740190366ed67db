package commandline

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// maxGrowth bounds what references may add to one text, as values that refer to each other could double at each step.
const maxGrowth = 1024

// variables are those whose value is written in the manifest.
type variables map[string]string

func variablesOf(container *corev1.Container, operatorEnv map[string]string) variables {
	env := make(variables, len(container.Env)+len(operatorEnv))
	maps.Copy(env, operatorEnv)
	for _, variable := range container.Env {
		if _, taken := operatorEnv[variable.Name]; taken {
			continue
		}
		if value := env.expand(variable.Value); variable.ValueFrom == nil && !strings.Contains(value, "$(") {
			env[variable.Name] = value
		} else {
			delete(env, variable.Name)
		}
	}
	return env
}

// expand does what the kubelet does: it replaces $(NAME) where it can, leaves it where it cannot, and makes $ of $$.
// Mirrors Expand, k8s.io/kubernetes@v1.36.3 third_party/forked/golang/expansion.
func (env variables) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	var out strings.Builder
	for room := maxGrowth; ; {
		before, after, found := strings.Cut(text, "$")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if !strings.HasPrefix(after, "(") {
			out.WriteByte('$')
			text = strings.TrimPrefix(after, "$")
			continue
		}
		name, rest, closed := strings.Cut(after[1:], ")")
		if !closed {
			return out.String() + "$" + after
		}
		if value, ok := env[name]; ok && len(value) <= room {
			out.WriteString(value)
			room -= len(value)
		} else {
			out.WriteString("$(" + name + ")")
		}
		text = rest
	}
}
