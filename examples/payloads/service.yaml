Resources:
  Service:
    Type: AWS::ECS::Service
    Properties:
      TaskDefinition: web:1
      LoadBalancers:
        - LoadBalancerName: ["front"] # from the generator
          ContainerName: web
          ContainerPort: 80
