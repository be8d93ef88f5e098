type: google.api.Service
config_version: 3
http:
  rules:
    - {selector: shop.Shop.ListDevices, get: "/devices/{value}"}
    - {selector: shop.Shop.CreateOrder, post: /large, body: "*"}
    - {selector: shop.Shop.RecordTick, post: /tick, body: "*"}
