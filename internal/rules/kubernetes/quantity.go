package kubernetes

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// fitsMilli reports whether a quantity's thousandths fit in an int64. Exact arithmetic on 1e999999999 would not end.
func fitsMilli(q resource.Quantity) bool { return math.Abs(q.AsApproximateFloat64()) < 9e15 }

// compare orders amounts as the server stores them, rounded up to thousandths.
func compare(a, b resource.Quantity) int {
	if fitsMilli(a) && fitsMilli(b) {
		return cmp.Compare(a.MilliValue(), b.MilliValue())
	}
	return cmp.Compare(a.AsApproximateFloat64(), b.AsApproximateFloat64())
}

func fractional(q resource.Quantity) bool { return fitsMilli(q) && q.MilliValue()%1000 != 0 }

func text(q resource.Quantity) string { return q.String() }

// quantityJSON formats a count as a number, as people write it.
func quantityJSON(q resource.Quantity) string {
	if _, err := strconv.Atoi(q.String()); err == nil {
		return q.String()
	}
	return strconv.Quote(q.String())
}

func (r fieldRef) notNegative(q resource.Quantity) bool {
	if q.Sign() < 0 {
		r.refuse("is %s, and cannot be negative", text(q))
	}
	return q.Sign() >= 0
}

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}
