package machines

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// awsResources are the columns that are resources, and not attributes.
var awsResources = map[string]corev1.ResourceName{
	"pod-eni": "vpc.amazonaws.com/pod-eni", "efa": "vpc.amazonaws.com/efa", "neuroncore": "aws.amazon.com/neuroncore",
}

func completeAWS(t *Type) {
	addAWSName(t.Attributes, t.Name)
	t.offerGPUs()
	if t.Attributes["neuroncore"] != "" {
		t.offer("aws.amazon.com/neuron", t.Number("accelerator-count"))
	}
	for column, name := range awsResources {
		t.offer(name, t.Number(column))
		delete(t.Attributes, column)
	}
	t.MaxPods = t.Number("pods")
	delete(t.Attributes, "pods")
}

// addAWSName takes a name apart as computeRequirements does, karpenter-provider-aws v1.14.1:
// g6e.xlarge has the category g and the generation 6, and u-6tb1.metal has u and 1.
func addAWSName(attributes map[string]string, name string) {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	family, size, _ := strings.Cut(name, ".")
	attributes["family"] = family
	if size != "" {
		attributes["size"] = size
	}
	attributes["capability-flex"] = strconv.FormatBool(strings.Contains(family, "-flex"))
	rest := strings.TrimLeft(family, letters)
	attributes["category"] = family[:len(family)-len(rest)]
	if strings.HasPrefix(rest, "-") {
		_, rest, _ = strings.Cut(rest, "tb")
	}
	attributes["generation"] = rest[:len(rest)-len(strings.TrimLeft(rest, digits))]
}
