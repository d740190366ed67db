package manager

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/willrun/willrun/internal/manager/mirror"
)

// registerMetrics adds the gauges that tell whether a replica is healthy.
func registerMetrics(cluster *mirror.Mirror, certs *certificates) error {
	gauge := func(name, help string, value func() float64) error {
		return metrics.Registry.Register(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, value))
	}
	return errors.Join(
		gauge("willrun_mirror_lag_seconds", "For how long some watch has been broken.", func() float64 {
			return cluster.Lag().Seconds()
		}),
		gauge("willrun_policy_mistakes", "Mistakes in the Policy, whose last good spec stays.", func() float64 {
			for _, policy := range cluster.State().Policies {
				if policy.Name == mirror.PolicyName {
					return float64(len(policy.Mistakes))
				}
			}
			return 0
		}),
		gauge("willrun_certificate_expiry_timestamp_seconds", "When the certificate expires.", func() float64 {
			if serving := certs.serving.Load(); serving != nil {
				return float64(serving.Leaf.NotAfter.Unix())
			}
			return 0
		}),
	)
}
