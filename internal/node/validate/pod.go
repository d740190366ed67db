//go:build linux

package validate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"

	"github.com/willrun/willrun/validator"
)

// ProbeComponent is what a test pod runs: Probe, with its outcome as the termination message.
const ProbeComponent = "probe"

// probeInPod runs Probe in a pod on this node, which asks for one of the resource or, with none, sees every GPU.
func (v *Validator) probeInPod(ctx context.Context, app string, gpu corev1.ResourceName) (string, error) {
	if v.Image == "" || v.NodeName == "" || v.Namespace == "" {
		return "", errors.New("a test pod is needed, " +
			"and for that VALIDATOR_IMAGE, NODE_NAME and OPERATOR_NAMESPACE must be set")
	}
	client, err := v.Client()
	if err != nil {
		return "", err
	}
	own, err := client.AppsV1().DaemonSets(v.Namespace).Get(ctx, validator.Name, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	if err := v.deletePods(ctx, client, app); err != nil {
		return "", err
	}
	pods := client.CoreV1().Pods(v.Namespace)
	pod, err := pods.Create(ctx, v.probePod(app, gpu, own), metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("creating the test pod: %w", err)
	}

	timeout := min(5*time.Minute, v.Deadline)
	interval := min(v.Interval, time.Second)
	err = wait.PollUntilContextTimeout(ctx, interval, timeout, false, func(ctx context.Context) (bool, error) {
		// The API server may be unreachable for a moment.
		if current, err := pods.Get(ctx, pod.Name, metav1.GetOptions{}); err == nil {
			pod = current
		}
		return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed, nil
	})
	var state corev1.ContainerState
	if statuses := pod.Status.ContainerStatuses; len(statuses) > 0 {
		state = statuses[0].State
	}
	switch ended := state.Terminated; {
	case err != nil && state.Waiting != nil:
		return "", fmt.Errorf("the test pod %s did not start within %s: %s: %s",
			pod.Name, timeout, state.Waiting.Reason, state.Waiting.Message)
	case err != nil:
		return "", fmt.Errorf("the test pod %s did not finish within %s: %w", pod.Name, timeout, err)
	case pod.Status.Reason == "UnexpectedAdmissionError", strings.HasPrefix(pod.Status.Reason, "OutOf"):
		// A refused pod would linger as a failure, and look like unmet demand.
		return "untested: the node has no room for the test pod: " + pod.Status.Message, v.deletePods(ctx, client, app)
	case ended == nil:
		return "", fmt.Errorf("the test pod %s ended without running: %s %s", pod.Name, pod.Status.Reason, pod.Status.Message)
	case ended.Reason == "OOMKilled":
		return "untested: the test pod needs more memory than validator.resources allows", nil
	case ended.ExitCode == 1:
		return "", &Fault{Cause: strings.TrimSpace(ended.Message)}
	case ended.ExitCode != 0:
		return "", fmt.Errorf("the test pod %s ended with status %d: %s %s",
			pod.Name, ended.ExitCode, ended.Reason, ended.Message)
	}
	return strings.TrimSpace(state.Terminated.Message), nil
}

// deletePods removes this node's earlier test pods.
func (v *Validator) deletePods(ctx context.Context, client kubernetes.Interface, app string) error {
	pods := client.CoreV1().Pods(v.Namespace)
	earlier, err := pods.List(ctx, metav1.ListOptions{
		LabelSelector: "app=" + app, FieldSelector: "spec.nodeName=" + v.NodeName,
	})
	if err != nil {
		return err
	}
	for _, pod := range earlier.Items {
		if err := pods.Delete(ctx, pod.Name, *metav1.NewDeleteOptions(0)); err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}

// probePod returns a test pod that goes where the validator's own DaemonSet goes.
func (v *Validator) probePod(app string, gpu corev1.ResourceName, own *appsv1.DaemonSet) *corev1.Pod {
	template := &own.Spec.Template.Spec
	image := validator.ImageSpec{ImagePullPolicy: v.PullPolicy}
	container := corev1.Container{
		Name: validator.ComponentCUDA.ContainerName(), Image: v.Image, ImagePullPolicy: image.PullPolicy(),
		Command:                  []string{validator.Program, ProbeComponent},
		Env:                      []corev1.EnvVar{{Name: "NVIDIA_DRIVER_CAPABILITIES", Value: "compute,utility"}},
		Resources:                *template.Containers[0].Resources.DeepCopy(),
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
	meta := metav1.ObjectMeta{
		GenerateName:    app + "-",
		Labels:          map[string]string{"app": app},
		OwnerReferences: own.OwnerReferences,
	}
	if gpu == "" {
		container.Env = append(container.Env, corev1.EnvVar{Name: "NVIDIA_VISIBLE_DEVICES", Value: "all"})
		container.SecurityContext = &corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0))}
		key, value := validator.NRIAnnotation(container.Name)
		metav1.SetMetaDataAnnotation(&meta, key, value)
	} else {
		container.Name = validator.ComponentPlugin.ContainerName()
		container.SecurityContext = &corev1.SecurityContext{AllowPrivilegeEscalation: new(false)}
		limits := corev1.ResourceList{gpu: resource.MustParse("1")}
		maps.Copy(limits, container.Resources.Limits)
		container.Resources.Limits = limits
	}
	pod := &corev1.Pod{ObjectMeta: meta, Spec: corev1.PodSpec{
		NodeName: v.NodeName, RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{container},
		ServiceAccountName: template.ServiceAccountName, AutomountServiceAccountToken: new(false),
		Tolerations: template.Tolerations,
	}}
	if v.RuntimeClass != "" {
		pod.Spec.RuntimeClassName = &v.RuntimeClass
	}
	for _, name := range v.PullSecrets {
		pod.Spec.ImagePullSecrets = append(pod.Spec.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
	return pod
}
