type: google.api.Service
config_version: 3
http:
  rules:
    - selector: mirror.Mirror.Call
      post: /all
      body: "*"
      additional_bindings:
        - {patch: "/scalars/{written_by}", body: scalars, response_body: scalars}
        - {get: "/all/{written_by}"}
    - selector: mirror.Mirror.Branch
      post: /children
      body: children
      response_body: children
      additional_bindings:
        - {post: /named, body: named, response_body: named}
        - {post: /name, body: name, response_body: name}
    - selector: mirror.Mirror.Stream
      post: /stream
      body: "*"
