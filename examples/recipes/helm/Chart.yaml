apiVersion: v2
name: quantities
description: Named templates that read Kubernetes quantities
type: library
version: 0.1.0
